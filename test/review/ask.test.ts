import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/parse.js';
import { reviewerId } from '../../src/config/reviewers.js';
import { askForAnswer } from '../../src/review/ask.js';
import { Project } from '../support/project.js';
import { Sandbox } from '../support/sandbox.js';

const pass = `echo '{"findings":[]}'`;
const fails = (reason: string) => `echo '${reason}' >&2; exit 1`;

/** Each reviewer runs its next script at each call, and then keeps to its last. */
async function ask(...reviewers: string[][]) {
  const sandbox = new Sandbox();
  const settings = reviewers.map((scripts, index) => {
    const cases = scripts.map((script, at) => `${at + 1 === scripts.length ? '*' : at + 1}) ${script};;`);
    const count = `$(grep -c r${index} calls)`;
    sandbox.program(
      `r${index}`,
      `cat > /dev/null; echo r${index} >> calls; case ${count} in ${cases.join(' ')} esac`,
    );
    return { command: [`r${index}`] };
  });
  const place = { cwd: sandbox.cwd, worktree: sandbox.cwd };
  const job = {
    ...place,
    settings,
    isConfigured: true,
    request: { prompt: 'x', schema: {} },
    blockOn: 'major',
  };
  const outcome = await askForAnswer(job, { env: sandbox.env, backOff: [0, 0] }).catch((error) => error);
  return { outcome, calls: sandbox.read('calls').trim().replaceAll('\n', ' ') };
}

test.each([
  ['prose', 2, 'echo The rate limit looks wrong.'],
  ['nothing', 2, 'true'],
  ['an overload', 3, fails('API Error: 529 Overloaded')],
  ['an overload in JSON', 3, `echo '{"findings":[],"error":"429 Too Many Requests"}'`],
  ["a minute's quota", 3, fails('429 Quota exceeded for requests per minute')],
  ['a spent quota', 1, fails('429 You exceeded your current quota')],
  ['a usage limit', 1, fails('429 rate_limit_error: usage limit reached')],
  ['no login', 1, fails('Not logged in')],
  ['a crash', 1, fails('Segmentation fault')],
])('a reviewer that keeps giving %s is asked %i times', async (_, times, script) => {
  const { outcome, calls } = await ask([script]);
  expect([outcome.kind, calls.split(' ').length]).toEqual(['unavailable', times]);
});

test('every try is in the cost', async () => {
  const { outcome } = await ask([fails('overloaded'), 'echo Hm.', pass]);
  expect(outcome.answer).toEqual({ findings: [], resolved: [] });
  expect(outcome.cost.bytes).toBeGreaterThan(3);
});

test('the next stands in for one that is unavailable, and never for one that has answered', async () => {
  const blocks = `echo 'See {"severity":"blocker","title":"t"}'; exit 1`;
  const { outcome, calls } = await ask([fails('quota')], [blocks], [pass]);
  expect(calls).toBe('r0 r1');
  expect(outcome).toMatchObject({ reviewer: reviewerId({ command: ['r1'] }), answer: { isPartial: true } });
  expect((await ask([fails('one')], [fails('two')])).outcome.message).toMatch(/r0 .* one\n.*r1 .* two$/);
});

test('with none configured, only a CLI that `init` named stands in, and only for one with no login', () => {
  const project = new Project({ config: { reviewer: undefined }, gated: false });
  project.program('codex', fails('Not logged in'));
  project.install();
  project.program('gemini', `cat > /dev/null; echo '{"response":"{\\"findings\\":[]}"}'`);
  project.edit();
  expect(project.try('review-gate review').stderr).toContain('Log in to it');

  expect(project.run('review-gate init --yes --agent none')).toContain(
    'codex, so diffs are sent to OpenAI; if that has no login, gemini, so diffs are sent to Google; when codex itself asks, gemini',
  );
  project.program('codex', fails('usage limit'));
  expect(project.try('review-gate review').status).toBe(3);
  project.program('codex', fails('Not logged in'));
  expect(project.transcript('review-gate review')).toMatch(/^exit 0.*gemini stood in/s);
});

test('`doctor` checks the reviewer that only an agent would get', () => {
  const project = new Project({ config: { reviewer: undefined } });
  project.program('codex', 'true');
  project.program('claude', 'echo "2.1.99 (Claude Code)"');
  expect(project.try('review-gate doctor').stdout).toContain('claude is 2.1.99, and a review needs 2.1.169');
});

test('each reviewer has an id of its own, with no key or folder in it', () => {
  const settings = [
    'claude',
    { use: 'claude', model: 'opus' },
    { use: 'claude', model: 'arn:aws:bedrock:123456:model/x' },
    { command: ['sh', 'a.sh'] },
    { command: ['sh', 'b.sh'] },
    { command: ['/home/ann/bin/judge', '--key=hunter2'] },
  ];
  const ids = settings.map(reviewerId);
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids.join(' ').replace(/#\w{8}/g, '#')).toBe('claude claude:opus claude# sh# sh# judge#');
  expect(reviewerId({ use: 'claude', timeout: 5 })).toBe('claude');
});

test.each([
  [[], '"reviewer" must be a list of one reviewer or more'],
  [['codex', 'clod'], '"reviewer.1" must be'],
  [[{ command: [] }], '"reviewer.0.command" must be a program'],
])('the list %j is refused', (reviewer, fault) => {
  expect(parseConfig(Buffer.from(JSON.stringify({ reviewer }))).error?.message).toContain(fault);
});
