import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { toReviewer } from '../../../src/review/reviewers/index.js';
import { packageRoot, Sandbox } from '../../support/sandbox.js';

function ask(sandbox: Sandbox, script: string, { prompt = 'one\ntwo\n', timeout, signal } = {}) {
  sandbox.program('judge', script);
  const reviewer = toReviewer({ command: ['judge'], timeout }, sandbox.env);
  return reviewer.ask({ prompt, schema: {}, cwd: sandbox.cwd, signal });
}

// With job control on, the second child has a process group of its own.
const startsChildren = `exec bash -c 'sleep 300 & a=$!; set -m; sleep 300 & echo $$,$a,$! > pids.new; mv pids.new pids; wait'`;

const started = (sandbox: Sandbox) => vi.waitUntil(() => sandbox.exists('pids'), 60_000);

async function expectEnded(sandbox: Sandbox) {
  const living = () => sandbox.try(`ps -o stat= -p ${sandbox.read('pids').trim()} | grep -v Z`).stdout;
  await expect.poll(living, { timeout: 20_000 }).toBe('');
}

test.each(['cat', 'cat /dev/stdin', 'tail -c +1'])('`%s` gets the whole prompt', async (script) => {
  const prompt = 'é\0\r\n'.repeat(200_000);
  expect((await ask(new Sandbox(), script, { prompt })).text === prompt).toBe(true);
});

test('a command is found from the repository, and its arguments meet no shell', async () => {
  const sandbox = new Sandbox();
  sandbox.write('tools/judge', '#!/bin/sh\ncat > /dev/null; printf "%s\\n" "$@"; pwd', 0o755);
  const reviewer = toReviewer({ command: ['tools/judge', '$HOME; *'] }, sandbox.env);
  expect([reviewer.isInstalled(sandbox.cwd), reviewer.isInstalled(sandbox.bin)]).toEqual([true, false]);
  expect(await reviewer.ask({ prompt: 'x', schema: {}, cwd: sandbox.cwd })).toEqual({
    text: `$HOME; *\n${sandbox.cwd}\n`,
  });
  await expect(reviewer.ask({ prompt: 'x', schema: {}, cwd: sandbox.bin })).rejects.toThrow(
    'The reviewer tools/judge is not installed: no executable "tools/judge" was found.',
  );
});

test("a reviewer gets our marker and the user's certificates, and no repository of ours", async () => {
  const sandbox = new Sandbox();
  const local = sandbox.run('git rev-parse --local-env-vars').split('\n');
  for (const name of local.filter((name) => !name.startsWith('GIT_CONFIG_'))) sandbox.env[name] = 'ours';
  sandbox.env.REVIEW_GATE_CA_CERTS = '/certs.pem';
  const { text } = await ask(sandbox, 'cat > /dev/null; env | grep -E "^(GIT|NODE|REVIEW)_" | sort');
  expect(text).toBe(
    'GIT_CONFIG_NOSYSTEM=1\nGIT_EDITOR=true\nNODE_EXTRA_CA_CERTS=/certs.pem\nREVIEW_GATE_REVIEWER=1\n',
  );
});

test.each([
  ['cat; printf "\\033[31mRate limit\\r\\b\\n" >&2; exit 7', 'exited with 7: Rate limit\\r\\u0008'],
  ['echo Not logged in; exit 1', 'exited with 1: Not logged in'],
  ['cat > /dev/null', 'gave an empty answer.'],
  ['cat; kill -9 $$', 'exited with 137: Killed'],
  ['echo {}', 'answered without reading the whole prompt.'],
  ['head -c 3 /dev/stdin >&2; echo {}', 'answered without reading the whole prompt.'],
  ['read line; echo {}', 'answered without reading the whole prompt.'],
  ['yes', 'printed over 16 MB.'],
  ['trap "" PIPE; while :; do yes 2> /dev/null; done', 'printed over 16 MB.'],
])('`%s` is unavailable', async (script, fault) => {
  await expect(ask(new Sandbox(), script)).rejects.toMatchObject({
    kind: 'unavailable',
    message: `The reviewer judge ${fault}`,
  });
});

test('a time-out ends the reviewer and its children', async () => {
  const sandbox = new Sandbox();
  await expect(ask(sandbox, `echo Retrying >&2; ${startsChildren}`, { timeout: 2 })).rejects.toThrow(
    'The reviewer judge did not finish within 2 seconds: Retrying',
  );
  await expectEnded(sandbox);
});

test('an abort ends the reviewer and its children, and starts no other', async () => {
  const sandbox = new Sandbox();
  const controller = new AbortController();
  const asked = ask(sandbox, startsChildren, { signal: controller.signal });
  await started(sandbox);
  controller.abort();
  await expect(asked).rejects.toThrow('The reviewer judge was stopped.');
  await expectEnded(sandbox);
  await expect(ask(sandbox, 'cat', { signal: controller.signal })).rejects.toThrow('was stopped');
});

test('a child left in the background is ended, not waited for', async () => {
  const sandbox = new Sandbox();
  expect(await ask(sandbox, 'cat; sleep 300 & echo $! > pids')).toEqual({ text: 'one\ntwo\n' });
  await expectEnded(sandbox);
  expect(sandbox.run('ls tmp')).toBe('');
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
])('%s ends the reviewer and its children', async (signal, exitCode) => {
  const sandbox = new Sandbox();
  sandbox.program('judge', startsChildren);
  sandbox.write(
    'ask.mts',
    `import { toReviewer } from ${JSON.stringify(path.join(packageRoot, 'src/review/reviewers/index.ts'))};
    await toReviewer({ command: ['judge'] }, process.env).ask({ prompt: '', schema: {}, cwd: '${sandbox.cwd}' });`,
  );
  const options = { cwd: packageRoot, env: sandbox.env, extendEnv: false, reject: false };
  const gate = execa(process.execPath, ['--import=tsx', sandbox.path('ask.mts')], options);
  await started(sandbox);
  gate.kill(signal);
  expect(await gate).toMatchObject({ exitCode, stderr: '' });
  await expectEnded(sandbox);
});

test('a daemon that keeps the output open does not hold up the answer', async () => {
  const sandbox = new Sandbox();
  const daemon = `cat; bash -c 'set -m; sleep 300 & echo $! > pids'`;
  onTestFinished(() => void sandbox.try('kill $(cat pids)'));
  expect(await ask(sandbox, daemon, { timeout: 20 })).toEqual({ text: 'one\ntwo\n' });
});

test.each([
  ['./judge', '#!/bin/sh\ncat\n', 0o644, 'chmod +x'],
  ['./judge', '#!/bin/sh\r\ncat\r\n', 0o755, 'LF line endings'],
  ['sh judge', 'cat\n', 0o644, 'each word'],
])('%j holding %j cannot start, and the remedy says why', async (name, script, mode, remedy) => {
  const sandbox = new Sandbox();
  sandbox.write('judge', script, mode);
  const reviewer = toReviewer({ command: [name] }, sandbox.env);
  await expect(reviewer.ask({ prompt: 'x', schema: {}, cwd: sandbox.cwd })).rejects.toMatchObject({
    remedy: expect.stringContaining(remedy),
  });
});
