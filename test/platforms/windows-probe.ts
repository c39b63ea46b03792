import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { guardTool } from '../../src/agents/guard/index.js';
import { hosts } from '../../src/agents/hosts/index.js';
import { fromTop } from '../../src/check/path-filter.js';
import { runGit } from '../../src/git/run.js';
import { ownCommand } from '../../src/messages/own-command.js';
import { startDetached } from '../../src/platform/programs/detach.js';
import { runProgram } from '../../src/platform/programs/run-program.js';
import { sweepScratch } from '../../src/platform/scratch.js';
import { refreshPin } from '../../src/setup/wiring/pin.js';
import { stateLayout } from '../../src/state/layout.js';
import { hooksFolder } from '../../src/wiring/hook-settings.js';

// Runs in Node for Windows, at the top of a gated clone on drive Z:. It writes what it saw to ../seen.json.

const cwd = process.cwd();
const top = cwd.replaceAll('\\', '/');
const env = { ...process.env };
const repo = { top, gitDir: `${top}/.git`, commonDir: `${top}/.git`, hasWorktree: true };
const asGitBash = top.replace(/^Z:/i, '/z');
const asUrl = top.replace(/^Z:/i, '/z:');

async function isDenied(agent: string, payload: object) {
  const decision = await guardTool(hosts[agent].read({ cwd, ...payload }), env);
  return Boolean(decision && 'deny' in decision);
}

const write = (file_path: string) =>
  isDenied('claude', { hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input: { file_path } });
const bash = (command: string) =>
  isDenied('claude', { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } });
const run = (argv: string[], more = {}) => runProgram({ label: 'It', argv, cwd, env, ...more });
const node = (script: string, more = {}) => run([process.execPath, '-e', script], more);

const probes = {
  platform: () => process.platform,
  parts() {
    // The copy holds the code caches of Node for Linux, as after a run in WSL. Under Wine, `process.stderr` cannot be a pipe.
    const output = fs.openSync('../output', 'w');
    const args = ['-r', './parts.cjs', 'cli.cjs', '--version'];
    spawnSync(process.execPath, args, { cwd: '.git/review-gate/dist', stdio: ['ignore', output, output] });
    return fs.readFileSync('../output', 'utf8').trim();
  },
  guard: async () => ({
    backslashes: await write(`${cwd}\\.git\\config`),
    gitBash: await bash(`rm ${asGitBash}/.git/hooks/pre-push`),
    gitBashFolder: await bash(`cd ${asGitBash}/.git && rm -r review-gate`),
    glob: await bash('rm -r .git/review-g*'),
    home: await bash('echo > ~/.gitconfig'),
    ownProgram: await bash(`node ${top}/.git/review-gate/dist/cli.cjs off`),
    cursor: await isDenied('cursor', {
      cwd: '',
      workspace_roots: ['/c:/windows', asUrl],
      hook_event_name: 'preToolUse',
      tool_name: 'Write',
      tool_input: { file_path: '.git\\config' },
    }),
    powershell: await isDenied('gemini', {
      hook_event_name: 'BeforeTool',
      tool_name: 'run_shell_command',
      tool_input: { command: 'Remove-Item -Recurse .git\\review-gate' },
    }),
    ordinary: (await write(`${asUrl}/a.js`)) || (await bash(`rm ${asGitBash}/a.js`)),
  }),
  paths: () =>
    ['src\\c.js', `${asGitBash}/src/c.js`, `${cwd}\\src\\c.js`].map((name) => fromTop({ repo, cwd }, name)),
  hooksFolder: () => ['C:/hooks', '/c/hooks', '.husky'].map((name) => hooksFolder(name, { cwd: top, env })),
  pin() {
    refreshPin({ repo, git: { place: { env } } }, {});
    return ['absolute', 'relative'].map((name) =>
      fs.readFileSync(`.git/review-gate-hooks/${name}.config`, 'utf8'),
    );
  },
  ownCommand: () => ownCommand({ layout: stateLayout(repo.commonDir), env }),
  plantedGit() {
    fs.copyFileSync('C:/windows/system32/hostname.exe', 'git.exe');
    return runGit([], { cwd, env }).then(() => 'it ran');
  },
  async batchFile() {
    fs.mkdirSync('../tools');
    fs.writeFileSync('../tools/reviewer.cmd', '@echo found\r\n');
    const { PATH, Path, ...rest } = env;
    return (await run(['reviewer'], { env: { ...rest, Path: path.resolve('../tools') } })).stdout.trim();
  },
  input: async () => [
    (await node('fs.readFileSync(0)', { input: 'text' })).readAllInput,
    (await node('', { input: 'text' })).readAllInput,
  ],
  timeout: () => node('setTimeout(() => {}, 100000)', { timeout: 1 }),
  async detached() {
    fs.writeFileSync('../late.cjs', `require('fs').writeFileSync(process.argv[2], '')`);
    await startDetached(path.resolve('../late.cjs'), [path.resolve('../late')], env);
    for (let tries = 0; tries < 300 && !fs.existsSync('../late'); tries++) await setTimeout(100);
    return fs.existsSync('../late');
  },
  sweep() {
    const folders = [999996, process.pid].map((pid) =>
      path.join(os.tmpdir(), `review-gate-scratch-0-${pid}-x`),
    );
    for (const folder of folders) fs.mkdirSync(folder);
    sweepScratch();
    return folders.map((folder) => fs.existsSync(folder));
  },
};

async function main() {
  const seen = {};
  for (const [name, probe] of Object.entries(probes)) {
    seen[name] = await Promise.resolve()
      .then(probe)
      .catch((error) => error.message);
  }
  fs.writeFileSync('../seen.json', JSON.stringify(seen).replaceAll(top, '<top>'));
}

void main();
