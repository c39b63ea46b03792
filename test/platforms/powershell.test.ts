import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { usersShell } from '../../src/platform/shell.js';
import { claudePluginHooks, windowsCommands } from '../../src/setup/agent-settings/hook-entries.js';
import { denial, shellCall } from '../agents/payloads.js';
import { Project, printedCommand } from '../support/project.js';
import { Sandbox } from '../support/sandbox.js';

const pwsh = process.env.TEST_PWSH as string;
const refused = expect.stringMatching(/^review-gate: commit refused.*é\.js/s);

function inPwsh({ cwd, env }: Sandbox, command: string, input = '') {
  // Its way of passing arguments is made that of PowerShell 5.1, which drops double quotes.
  const args = [
    '-NoProfile',
    '-NonInteractive',
    '-Command',
    `$PSNativeCommandArgumentPassing = 'Legacy'; ${command}`,
  ];
  const quiet = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
  const { status, stdout, stderr } = spawnSync(pwsh, args, {
    cwd,
    env: { ...env, ...quiet, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1', PATH: `${env.PATH}` },
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

/** As each host is reported to run a command on Windows. */
const hosts = {
  plain: (project, command, payload) => inPwsh(project, command, payload),
  gemini: (project, command, payload) =>
    inPwsh(project, `${command}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`, payload),
  cursor(project, command, payload) {
    project.write(`${project.root}/payload`, payload);
    return inPwsh(
      project,
      `Get-Content -LiteralPath '${project.root}/payload' -Raw | & { $input | ${command} }`,
    );
  },
};

test.each([
  ['claude', 'plain', windowsCommands.claude],
  ['claude', 'plain', claudePluginHooks.PreToolUse[0].hooks[0].command],
  ['codex', 'plain', windowsCommands.codex],
  ['copilot', 'plain', windowsCommands.copilot],
  ['gemini', 'gemini', windowsCommands.gemini],
  ['cursor', 'cursor', windowsCommands.cursor],
  ['cursor', 'cursor', windowsCommands.claude],
])('entry %# is silent before init, and then refuses a commit by %s', (agent, host, command) => {
  const project = new Project({ gated: false });
  project.run(`cd ..; mv repo "it's [my] repo"; git -C "it's [my] repo" worktree add -qb w ../linked`);
  project.cwd = project.path('../linked/src');
  project.edit('é.js');
  project.run('git add -A');
  const payload = JSON.stringify(shellCall(agent, project.cwd, 'git commit -m x'));
  expect(hosts[host](project, command, payload)).toEqual({ status: 0, stdout: '', stderr: '' });
  project.install();
  const { stdout, ...rest } = hosts[host](project, command, payload);
  expect(rest).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(stdout)).toEqual(denial(agent, refused));
});

test.each([
  ['from another folder', 'cd ..', `git -C repo commit -m x "it's new.js"`],
  ['with an index of its own', 'cp .git/index ../other', 'GIT_INDEX_FILE=$PWD/../other git commit -m x'],
])('a command that is printed %s works in PowerShell and in bash', (_, prepare, commit) => {
  const project = new Project();
  project.env.SHELL = pwsh;
  fs.rmSync(`${project.bin}/review-gate`);
  for (const run of [(next) => inPwsh(project, next), (next) => project.try(next)]) {
    project.edit("it's new.js");
    project.run(`git add -A; ${prepare}; ${commit.includes('other') ? 'git reset -q' : 'true'}`);
    const line = prepare === 'cd ..' ? `cd ..; ${commit}` : commit;
    const next = printedCommand(project.refuses(line));
    expect(next).not.toContain('&&');
    expect(run(next)).toMatchObject({ status: 0 });
    project.allows(line);
  }
});

test('a word reaches the program as it was', () => {
  const sandbox = new Sandbox();
  const words = [
    'a b',
    "it's",
    '$HOME',
    '`x`',
    'a,b',
    '@a',
    '‘a’',
    '“a”',
    'a;b',
    '#a',
    '(a)',
    'a\\b',
    'a!b',
    '1..2',
  ];
  const typed = words.map(usersShell({ SHELL: pwsh }).word).join(' ');
  sandbox.program('show', 'printf "%s\\n" "$@"');
  expect(inPwsh(sandbox, `show ${typed}`).stdout).toBe(`${words.join('\n')}\n`);
  expect(sandbox.run(`show ${typed}`)).toBe(words.join('\n'));
});
