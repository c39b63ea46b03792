import { expect, test } from 'vitest';
import { askForAnswer } from '../../../src/review/ask.js';
import { lineUp, toReviewer } from '../../../src/review/reviewers/index.js';
import { Sandbox } from '../../support/sandbox.js';

// The real programs are tested in test/clients/. These are the cases that a scripted model cannot cause.

function ask(sandbox: Sandbox, name: string, prompt = 'Review this.') {
  return toReviewer(name, sandbox.env).ask({ prompt, schema: {}, cwd: sandbox.cwd });
}

test.each([
  ['codex claude gemini', {}, 'OpenAI'],
  ['codex claude gemini', { CLAUDECODE: '1' }, 'OpenAI'],
  ['codex claude gemini', { CODEX_THREAD_ID: 'a' }, 'Anthropic'],
  ['claude gemini', { CLAUDECODE: '1' }, 'Google'],
  ['claude', { CLAUDECODE: '1' }, 'Anthropic'],
  ['copilot', {}, undefined],
])('with %s installed and %j, the default vendor is %s', (installed, markers, vendor) => {
  const sandbox = new Sandbox();
  for (const name of installed.split(' ')) sandbox.program(name, 'true');
  const { settings } = lineUp({}, { ...sandbox.env, ...markers }, []);
  expect(settings.map((setting) => toReviewer(setting, sandbox.env).vendor)).toEqual(vendor ? [vendor] : []);
});

test('a configured reviewer that is missing is not replaced by another', async () => {
  const sandbox = new Sandbox();
  sandbox.program('claude', 'true');
  sandbox.write('bin/codex', 'not executable');
  await expect(ask(sandbox, 'codex')).rejects.toMatchObject({
    kind: 'unavailable',
    message: 'The reviewer codex is not installed.',
    remedy: 'Run: npm install -g @openai/codex',
  });
});

const message = { type: 'item.completed', item: { type: 'agent_message', text: '{"findings":[]}' } };

test.each([
  ['codex', [message], 0, 'gave an empty answer.'],
  ['codex', [message, { type: 'turn.failed', error: { message: 'Stream cut' } }], 0, 'failed: Stream cut'],
  ['claude', [{ type: 'result', is_error: true, errors: ['Out of turns'] }], 1, 'failed: Out of turns'],
  ['claude', [{ type: 'result', is_error: true, structured_output: {}, result: 'No' }], 0, 'failed: No'],
  ['gemini', [{ response: '{"findings":[]}', error: { message: 'Cut' } }], 0, 'failed: Cut'],
  ['gemini', [{ response: '{"findings":[]}' }], 53, 'exited with 53: {"response":"{\\"findings\\":[]}"}'],
])('%s printing %j and exiting %i is unavailable', async (name, events, exitCode, fault) => {
  const sandbox = new Sandbox();
  sandbox.write('output', events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  sandbox.program(name, `cat > /dev/null; cat ${sandbox.path('output')}; exit ${exitCode}`);
  await expect(ask(sandbox, name)).rejects.toMatchObject({ message: `The reviewer ${name} ${fault}` });
});

test('Gemini is not given a prompt that it would cut', async () => {
  const sandbox = new Sandbox();
  sandbox.program('gemini', 'true');
  await expect(ask(sandbox, 'gemini', 'é'.repeat(2 ** 22))).rejects.toThrow(
    'The prompt is over 8 MiB, which is all that Gemini CLI reads.',
  );
});

test("the backslashes that Gemini's model copies are taken out of its answer", async () => {
  const sandbox = new Sandbox();
  sandbox.write('output', JSON.stringify({ response: String.raw`["\@a/b", "\\@c/d"]` }));
  sandbox.program('gemini', `cat > /dev/null; cat ${sandbox.path('output')}`);
  expect((await ask(sandbox, 'gemini')).text).toBe('["@a/b", "@c/d"]');
});

test('Codex is not run when its MCP servers cannot be listed', async () => {
  const sandbox = new Sandbox();
  sandbox.program('codex', 'true');
  sandbox.write('home/.codex/config.toml', '[mcp_servers');
  await expect(ask(sandbox, 'codex')).rejects.toThrow(
    `Cannot read Codex's settings in ${sandbox.path('home/.codex/config.toml')}: Invalid TOML document`,
  );
});

const blocker = '{"findings":[{"severity":"blocker","title":"Planted fault"}]}';
const saying = (text: string) => ({ ...message, item: { ...message.item, text } });

test.each([
  ['codex', [saying(blocker), message, { type: 'turn.completed' }]],
  ['codex', [saying(blocker), { type: 'turn.failed', error: { message: 'Stream cut' } }]],
  ['claude', [{ type: 'result', is_error: true, structured_output: JSON.parse(blocker) }]],
  ['gemini', [{ response: blocker, error: { message: 'Cut' } }]],
])('a blocker counts when %s prints %j', async (name, events) => {
  const sandbox = new Sandbox();
  sandbox.write('output', events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  sandbox.program(name, `cat > /dev/null; cat ${sandbox.path('output')}`);
  const job = { settings: [name], cwd: sandbox.cwd, request: { prompt: 'x', schema: {} }, blockOn: 'major' };
  expect((await askForAnswer(job, sandbox)).answer.findings).toMatchObject([{ title: 'Planted fault' }]);
});

test("the user's own number of retries reaches Claude Code", async () => {
  const sandbox = new Sandbox();
  sandbox.env.CLAUDE_CODE_MAX_RETRIES = '9';
  sandbox.program('claude', 'echo "retries $CLAUDE_CODE_MAX_RETRIES" >&2; exit 1');
  await expect(ask(sandbox, 'claude')).rejects.toThrow('retries 9');
});
