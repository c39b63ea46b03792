import { expect, test } from 'vitest';
import { agentNames } from '../../src/platform/agents.js';
import { claudePluginHooks, hookCommands } from '../../src/setup/agent-settings/hook-entries.js';
import { Project } from '../support/project.js';
import { denial, shellCall } from './payloads.js';

const refused = expect.stringMatching(/^review-gate: commit refused/);
const pluginCommand = claudePluginHooks.PreToolUse[0].hooks[0].command;

function gated(agents = '--agent none', config = {}) {
  const project = new Project({ gated: false, config });
  project.run(`review-gate init --yes ${agents}`);
  project.edit();
  return project;
}

/** Runs an entry as a host would, in the project's current folder. */
function fire(project: Project, command: string, payload: object | string) {
  const { status, stdout, stderr } = project.try(
    command,
    typeof payload === 'string' ? payload : JSON.stringify(payload),
  );
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout ? JSON.parse(stdout) : undefined;
}

const commitIn = (project: Project, agent = 'claude') => shellCall(agent, project.cwd, 'git commit -am x');

test('the entries are as they were released, since Codex withdraws its trust on any change', () => {
  expect(hookCommands.codex).toMatchInlineSnapshot(
    `"sh -c 'until [ -e .git ] || [ . -ef .. ] || ! cd -P ..; do :; done; gate_dir=.git; [ -f .git ] && read -r _ gate_dir <.git; [ -f "$gate_dir/commondir" ] && gate_dir=$gate_dir/../..; [ -f "$gate_dir/review-gate/bin/agent" ] || exec cat >/dev/null; exec "$gate_dir/review-gate/bin/agent" codex'"`,
  );
});

test.each(agentNames)('the entry and the command for %s refuse a commit until it is reviewed', (agent) => {
  const project = gated();
  const replies = () =>
    [hookCommands[agent], `review-gate hook ${agent}`].map((command) =>
      fire(project, command, commitIn(project, agent)),
    );
  expect(replies()).toEqual([denial(agent, refused), denial(agent, refused)]);
  project.review();
  expect(replies()).toEqual([undefined, undefined]);
});

test.each([
  ['a subdirectory', 'true', 'src'],
  [
    'a linked worktree',
    `git worktree add -qb w "../it's mine"; echo x >> "../it's mine/a.js"`,
    "../it's mine/src",
  ],
  [
    'a worktree linked by a relative path',
    'git worktree add -q ../w; echo x >> ../w/a.js; echo "gitdir: ../repo/.git/worktrees/w" > ../w/.git',
    '../w',
  ],
  ['a link to a subdirectory', 'ln -s repo/src ../link', '../link'],
])('an entry works from %s', (_, script, folder) => {
  const project = gated();
  project.run(script);
  project.cwd = project.path(folder);
  expect(fire(project, hookCommands.codex, commitIn(project))).toEqual(denial('codex', refused));
});

test("Claude Code's entry finds the project after the agent has left it", () => {
  const project = gated();
  project.env.CLAUDE_PROJECT_DIR = project.cwd;
  project.cwd = project.root;
  const payload = shellCall('claude', project.root, 'git -C repo commit -am x');
  expect(fire(project, hookCommands.claude, payload)).toEqual(denial('claude', refused));
  expect(fire(project, 'review-gate hook claude', payload)).toEqual(denial('claude', refused));
});

test('entries are silent in a clone where init has not run, and about one', () => {
  const project = gated();
  project.run('git clone -q . ../mate');
  const payload = shellCall(
    'claude',
    project.path('../mate'),
    `git commit --no-verify -m ${'x'.repeat(200_000)}`,
  );
  expect(fire(project, hookCommands.claude, payload)).toBeUndefined();
  project.cwd = project.path('../mate');
  for (const command of [...Object.values(hookCommands), 'review-gate hook claude']) {
    expect(fire(project, `set -o pipefail; cat | { ${command}\n}`, payload)).toBeUndefined();
  }
});

test('a payload that was cut short is denied if it concerns the gate', () => {
  const project = gated();
  const cut = (command: string) =>
    JSON.stringify(shellCall('claude', project.cwd, command)).replace(/","desc.*/, '');
  const unreadable = denial('claude', expect.stringContaining('is not valid JSON'));
  expect(fire(project, hookCommands.claude, cut('git commit'))).toEqual(unreadable);
  expect(fire(project, hookCommands.claude, 'git commit')).toEqual(unreadable);
  expect(fire(project, hookCommands.claude, cut('ls'))).toBeUndefined();
  expect(fire(project, hookCommands.claude, '')).toBeUndefined();
});

test('the plugin answers only where the settings do not', () => {
  const project = gated('--agent claude');
  project.env.CLAUDE_PROJECT_DIR = project.path('src');
  expect(fire(project, pluginCommand, commitIn(project))).toBeUndefined();
  project.run('echo broken >> .claude/settings.local.json');
  expect(fire(project, pluginCommand, commitIn(project))).toEqual(denial('claude', refused));
});

test.each(['copilot', 'cursor'])(
  "Claude Code's entry answers %s only if that has no entry of its own",
  (agent) => {
    const project = gated('--agent claude');
    const { transcript_path, ...claudeStyle } = commitIn(project);
    const payload = agent === 'cursor' ? commitIn(project, agent) : { ...claudeStyle, timestamp: 'now' };
    expect(fire(project, hookCommands.claude, payload)).toEqual(denial(agent, refused));
    project.run(`review-gate init --yes --agent ${agent}`);
    expect(fire(project, hookCommands.claude, payload)).toBeUndefined();
  },
);

test('an entry runs no launcher from above its own clone', () => {
  const project = new Project({ gated: false });
  project.write('../.git/review-gate/bin/agent', '#!/bin/sh\necho 1', 0o755);
  expect(fire(project, hookCommands.codex, commitIn(project))).toBeUndefined();
});
