import fs from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import which from 'which';
import { inSystemShell } from '../../src/platform/programs/system.js';
import { hookCommands, windowsCommands } from '../../src/setup/agent-settings/hook-entries.js';
import { denial, shellCall } from '../agents/payloads.js';
import { printedCommand } from '../support/project.js';
import { cli, Sandbox } from '../support/sandbox.js';

// Unlike the other tests this one needs no POSIX tools, so it runs as it is on macOS and Windows.

const nodes = process.env.TEST_NODES?.split(path.delimiter) ?? [process.execPath];
const reviewer = `require('fs').readFileSync(0); console.log('{"findings":[]}')`;

function windowsEnvironment(sandbox: Sandbox) {
  const { SystemRoot, PATHEXT, ComSpec } = process.env;
  const PATH = [process.execPath, which.sync('git')].map((file) => path.dirname(file)).join(path.delimiter);
  const { HOME, TMPDIR } = sandbox.env;
  return { SystemRoot, PATHEXT, ComSpec, PATH, USERPROFILE: HOME, TEMP: TMPDIR, TMP: TMPDIR };
}

test.each(nodes)('from init to a push, with %s', (node) => {
  const sandbox = new Sandbox();
  if (process.platform === 'win32') Object.assign(sandbox.env, windowsEnvironment(sandbox));
  // The printed commands then name the clone's own copy, which runs on the Node that ran `init`.
  fs.rmSync(path.join(sandbox.bin, 'review-gate'));
  const attempt = ([program, ...args]: string[], input = '') =>
    execaSync(program, args, { cwd: sandbox.cwd, env: sandbox.env, extendEnv: false, reject: false, input });
  const run = (...argv: string[]) => {
    const { exitCode, stdout, stderr } = attempt(argv);
    expect(exitCode, `${argv.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
    return stdout;
  };

  run('git', 'init', '--bare', 'origin.git');
  run('git', 'init', 'my project');
  sandbox.cwd = sandbox.path('my project');
  run('git', 'remote', 'add', 'origin', '../origin.git');
  sandbox.write('.review-gate.json', JSON.stringify({ reviewer: { command: [node, '-e', reviewer] } }));
  sandbox.write('src/é.js', 'one\n');
  run('git', 'add', '-A');
  run('git', 'commit', '-m', 'first');
  expect(run(node, cli, 'init', '--yes', '--agent', 'gemini')).toContain('The gate is live');
  run(node, cli, 'doctor');

  sandbox.write('src/é.js', 'two\n');
  const entry = inSystemShell({ sh: hookCommands.gemini, powershell: windowsCommands.gemini });
  const reply = attempt(entry, JSON.stringify(shellCall('gemini', sandbox.cwd, 'git commit -am x'))).stdout;
  expect(JSON.parse(reply)).toEqual(denial('gemini', expect.stringContaining('src/é.js')));
  expect(attempt(['git', 'commit', '--no-verify', '-am', 'x']).stderr).toContain('review-gate: ');

  const commit = ['git', 'commit', '-m', 'second', 'src/é.js'];
  const next = printedCommand(`${attempt(commit).stderr}\n`);
  run(...inSystemShell({ sh: next, powershell: next }));
  run(...commit);
  run('git', 'push', 'origin', 'main');
  expect(JSON.parse(run(node, cli, 'report', '--format', 'sarif')).runs[0].results).toEqual([]);
});
