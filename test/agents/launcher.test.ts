import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { AgentName } from '../../src/platform/agents.js';
import { agentNames } from '../../src/platform/agents.js';
import { hookSettingsFiles } from '../../src/setup/agent-settings/files.js';
import { packageRoot, Sandbox } from '../support/sandbox.js';
import { beforeTool, denial, sessionStart, shellCall, writeCall } from './payloads.js';

const cwd = '/home/me/git/review-gate';

/** The launcher, with a stand-in for Node, and with no git at all. */
class Launcher extends Sandbox {
  constructor(readonly shell = 'sh') {
    super();
    fs.cpSync(path.join(packageRoot, 'hooks'), this.path('state/bin'), { recursive: true });
    this.write('state/dist/agents.cjs', 'program');
    this.program('node', `cat > ${this.root}/given; echo '{"woken":true}'`);
    this.program('git', `touch ${this.root}/git-ran`);
  }

  send(agent: AgentName, payload: object | string) {
    this.write('payload', typeof payload === 'string' ? payload : JSON.stringify(payload));
    const reply = this.run(`cat payload | ${this.shell} state/bin/agent ${agent}`);
    expect(this.exists('git-ran')).toBe(false);
    return reply ? JSON.parse(reply) : undefined;
  }

  wakes(agent: AgentName, payload: object | string) {
    return this.send(agent, payload)?.woken === true;
  }

  /** Of these commands, the ones that start Node. */
  waking(agent: AgentName, commands: string[]) {
    return commands.filter((command) => this.wakes(agent, shellCall(agent, cwd, command)));
  }

  loseNode() {
    fs.appendFileSync(this.path('state/bin/common.sh'), 'find_node() { return 1; }\n');
  }
}

const unconcerned = [
  'ls',
  'npm test -- --grep commit',
  'docker push image',
  'make digit legit github',
  'rm /home/me/git/review-gate/src/hooks/use.ts',
  'sed -i "s/.*//" .gitignore .github/workflows/ci.yml',
  'rm .claude/worktrees/one/a.js',
  'ls -la .git/hooks "$HOME/git" 2>/dev/null',
  'cat .claude/settings.local.json | grep hooks',
  'git status && git diff --stat; git log --grep commit | head',
  'npx review-gate init',
  'npx --no-install review-gate init',
];

const concerned = [
  'git commit -m x',
  'git ci',
  'true\ngit push',
  'git status; git commit',
  'git status\ngit commit',
  'git status & git commit',
  'ls $(git commit)',
  'ls `git commit`',
  'git log --output=.git/config',
  '/usr/bin/GIT.exe push',
  'g"i"t ci',
  "g''i\\t ci",
  'gi\\\nt ci',
  '$VCS commit',
  'export GIT_CONFIG_COUNT=1',
  'HUSKY=0 npm run release',
  'review-gate off',
  'review-gate init --replace-policy',
  'node node_modules/review-gate/dist/cli.cjs off',
  'echo > .git/hooks/x',
  'rm -rf .git',
  'rm -rf .gi*',
  'rm -r .claude',
  'rm -r tools/hooks',
  'rm ../bare.git/config',
  'echo >> ~/.gitconfig',
];

describe.each(['sh', 'bash'])('under %s', (shell) => {
  test('starts Node for the commands that may concern the gate, and no others', () => {
    expect(new Launcher(shell).waking('claude', [...unconcerned, ...concerned])).toEqual(concerned);
  });

  test('reads all of a 5 MB payload, and hands it on unchanged', () => {
    const launcher = new Launcher(shell);
    const filler = 'printf "é\\n" $x; '.repeat(250_000);
    expect(launcher.waking('claude', [filler])).toEqual([]);
    expect(launcher.wakes('claude', writeCall('claude', cwd, 'a.js', 'git commit\n'.repeat(450_000)))).toBe(
      false,
    );
    expect(launcher.waking('claude', [`${filler}git commit`])).toHaveLength(1);
    expect(launcher.read('given') === `${launcher.read('payload')}\n`).toBe(true);
  });

  test('refuses a call past the size limit, and lets an agent stop whatever it said', () => {
    const launcher = new Launcher(shell);
    const huge = 'x'.repeat(16_000_000);
    expect(launcher.send('claude', shellCall('claude', cwd, huge))).toEqual(
      denial(
        'claude',
        'review-gate: unavailable: This call is over 16 MB long, so it was not checked or run. Split it up.',
      ),
    );
    expect(launcher.send('claude', { hook_event_name: 'SubagentStop', text: huge })).toBeUndefined();
  });
});

describe.each(agentNames)('for %s', (agent) => {
  const commit = shellCall(agent, cwd, 'git commit');

  test('starts Node for a commit, a new session and a write to the hooks', () => {
    const launcher = new Launcher();
    const quiet = unconcerned.filter((command) => agent !== 'gemini' || !/^(npm|make)/.test(command));
    expect(launcher.waking(agent, [...quiet, 'g"i"t commit'])).toEqual(['g"i"t commit']);
    expect(launcher.wakes(agent, JSON.stringify(commit, null, 2))).toBe(true);
    expect(launcher.wakes(agent, sessionStart(agent, cwd))).toBe(true);
    expect(launcher.wakes(agent, writeCall(agent, cwd, '.git/config'))).toBe(true);
    expect(launcher.wakes(agent, writeCall(agent, cwd, `${cwd}/src/git/hook.ts`))).toBe(false);
  });

  test('without Node, refuses only what concerns the gate', () => {
    const launcher = new Launcher();
    launcher.loseNode();
    expect(launcher.send(agent, commit)).toEqual(
      denial(
        agent,
        'review-gate: unavailable: Node.js was not found, so this call was not checked or run. Install Node.js 20.19 or later, then run: npx --no-install review-gate init',
      ),
    );
    expect(launcher.send(agent, shellCall(agent, cwd, 'ls .git'))).toBeUndefined();
    expect(launcher.send(agent, sessionStart(agent, cwd))).toBeUndefined();
  });
});

test.each(['exit 1', 'kill -9 $$', 'echo "{\\"cut"', 'echo stray; echo "{}"'])(
  'refuses when the program does `%s`',
  (script) => {
    const launcher = new Launcher();
    launcher.program('node', script);
    launcher.write('.review-gate.json', '{"observe":{}}');
    expect(launcher.send('gemini', shellCall('gemini', cwd, 'git commit'))).toEqual({
      decision: 'deny',
      reason:
        "review-gate: unavailable: The gate's program failed, so this call was not checked or run. Run: npx --no-install review-gate init",
    });
    for (const hook_event_name of ['Stop', 'SubagentStop', 'PostToolUse']) {
      expect(
        launcher.send('claude', { ...shellCall('claude', cwd, 'git commit'), hook_event_name }),
      ).toBeUndefined();
    }
  },
);

test('under Gemini, starts Node for any program whose name is computed', () => {
  const computed = ['$G ci', 'true && g$1it ci', '/usr/bin/g?t ci', "env $'\\x67it' ci", 'g{i,}t ci'];
  const launcher = new Launcher();
  expect(launcher.waking('gemini', [...computed, 'cc $TARGET *.c', '[ -f a ]'])).toEqual(computed);
});

test("starts Node for a write to any agent's hook settings", () => {
  const launcher = new Launcher();
  const missed = hookSettingsFiles.filter(
    (file) => !launcher.wakes('claude', writeCall('claude', cwd, `${cwd}/${file}`)),
  );
  expect(missed).toEqual([]);
});

test("starts Node for any change made from within the gate's folders", () => {
  const launcher = new Launcher();
  expect(launcher.wakes('claude', shellCall('claude', `${cwd}/.git/review-gate`, 'touch off'))).toBe(true);
  expect(
    launcher.wakes(
      'gemini',
      beforeTool('gemini', cwd, 'run_shell_command', { command: 'rm x', dir_path: '.gemini' }),
    ),
  ).toBe(true);
  expect(launcher.wakes('claude', shellCall('claude', `${cwd}/.claude/worktrees/a`, 'touch off'))).toBe(
    false,
  );
  expect(launcher.wakes('claude', shellCall('claude', '/src/project.git/main', 'touch off'))).toBe(false);
});

test('takes a backslash for a slash', () => {
  const launcher = new Launcher();
  expect(launcher.wakes('claude', shellCall('claude', 'C:\\work\\.git\\hooks', 'rm x'))).toBe(true);
  expect(launcher.wakes('claude', writeCall('claude', 'C:\\work', 'C:\\me\\.config\\git\\config', ''))).toBe(
    true,
  );
  expect(launcher.wakes('claude', writeCall('claude', 'C:\\work', 'C:\\work\\src\\a.js', ''))).toBe(false);
});

test('starts Node for MCP tools and subagents only where reviews are observed', () => {
  const launcher = new Launcher();
  const payloads = [
    beforeTool('claude', cwd, 'mcp__a__b', { command: 'git commit' }),
    { hook_event_name: 'SubagentStop' },
  ];
  expect(payloads.map((payload) => launcher.wakes('claude', payload))).toEqual([false, false]);
  launcher.write('.review-gate.json', '{"observe":{"tools":["mcp__a__b"]}}');
  expect(payloads.map((payload) => launcher.wakes('claude', payload))).toEqual([true, true]);
});

test.each([
  ['while the gate is off', (launcher: Launcher) => launcher.write('state/off', '')],
  ['within a reviewer', (launcher: Launcher) => Object.assign(launcher.env, { REVIEW_GATE_REVIEWER: '1' })],
])('is silent %s', (_, arrange) => {
  const launcher = new Launcher();
  arrange(launcher);
  expect(launcher.waking('claude', ['git commit'])).toEqual([]);
  expect(launcher.send('claude', sessionStart('claude', cwd))).toBeUndefined();
});

test('a command cannot pass for a reviewer', () => {
  expect(new Launcher().waking('claude', ['REVIEW_GATE_REVIEWER=1 git commit'])).toHaveLength(1);
});

test('under Gemini, a script starts Node too', () => {
  const scripts = [
    'npm run release',
    'cd a && yarn ship',
    'bash release',
    './release',
    'true; tools/ship',
    'make',
    'python3 a.py',
  ];
  expect(new Launcher().waking('gemini', ['ls src/a', 'cc -I a/b', ...scripts])).toEqual(scripts);
});
