import { expect, test } from 'vitest';
import { withSession } from '../../../src/check/session.js';
import { agentNames } from '../../../src/platform/agents.js';
import {
  checkAgents,
  detectAgents,
  installAgent,
  uninstallAgents,
} from '../../../src/setup/agent-settings/index.js';
import { Project } from '../../support/project.js';

const claudeFile = '.claude/settings.local.json';
const geminiFile = '.gemini/settings.json';
const mine = '{\n  "model": "x"\n}\n';

/** What is done in HOME depends on git's version, and has a test of its own. */
const inProject = (lines: string[]) => lines.filter((line) => !line.includes('/home/')).join('\n');

class Agents extends Project {
  detect = () => withSession(this, async (session) => detectAgents(session));
  add = (name) => withSession(this, (session) => installAgent(session, name));
  remove = () => withSession(this, uninstallAgents);
  check = async () => JSON.parse(this.mask(JSON.stringify(await withSession(this, checkAgents))));
  listing = () =>
    this.run('find . -name .git -prune -o -print | sort; cat "$(git rev-parse --git-path info/exclude)"');
}

test('finds the agent that calls, those on PATH, those with files here, and those set up before', async () => {
  const project = new Agents();
  expect(await project.detect()).toEqual([]);
  project.env.CLAUDECODE = '1';
  project.program('codex', 'exit 1');
  project.write('GEMINI.md', '');
  await project.add('opencode');
  project.run('rm -r .opencode');
  expect(await project.detect()).toEqual(['claude', 'codex', 'gemini', 'opencode']);
});

test("sets up every agent in every worktree out of git's sight, and leaves no trace afterwards", async () => {
  const project = new Agents();
  project.run('git worktree add -q ../linked');
  const before = project.listing();
  const lines = [];
  for (const name of agentNames) lines.push(...(await project.add(name)));
  expect(inProject(lines)).toMatchInlineSnapshot(`
    "Claude Code: set up in .claude/settings.local.json.
    Codex: set up in .codex/hooks.json and .codex/config.toml.
      Start Codex here, trust the project, then trust the hooks with /hooks. Until then it skips them.
      Codex may call the \`review\` tool of the MCP server without asking.
    Gemini CLI: set up in .gemini/settings.json.
      Trust the folder when Gemini asks. Until then it skips the hooks.
    Copilot CLI: set up in .github/hooks/review-gate.json.
      Start Copilot here, and have it remember that you trust the folder. Until then it skips the hooks.
    OpenCode: set up in .opencode/plugins/review-gate.js.
    Cursor: set up in .cursor/hooks.json and .cursor/mcp.json.
      Trust the workspace in Cursor. These hooks follow its documentation, and are untested.
      Enable the MCP server review-gate there: its shell has no network for a review."
  `);
  expect(project.read(`../linked/${geminiFile}`)).toBe(project.read(geminiFile));
  expect(project.run('git status --porcelain; git -C ../linked status --porcelain')).toBe('');

  expect(inProject(await project.remove())).toMatchInlineSnapshot(`
    "Claude Code: removed from .claude/settings.local.json.
    Codex: removed from .codex/hooks.json.
    Codex: removed from .codex/config.toml.
    Gemini CLI: removed from .gemini/settings.json.
    Copilot CLI: removed from .github/hooks/review-gate.json.
    OpenCode: removed from .opencode/plugins/review-gate.js.
    Cursor: removed from .cursor/hooks.json.
    Cursor: removed from .cursor/mcp.json."
  `);
  expect(project.listing()).toBe(before);
  expect(project.exists('../linked/.gemini')).toBe(false);
  expect(await project.check()).toEqual([]);
});

test("hides Claude Code's personal settings, but no other file of the user's, and restores both", async () => {
  const project = new Agents();
  project.write(claudeFile, mine);
  project.write(geminiFile, mine);
  await project.add('claude');
  await project.add('gemini');
  expect(project.run('git status --porcelain -uall')).toBe(`?? ${geminiFile}`);
  await project.remove();
  expect([project.read(claudeFile), project.read(geminiFile)]).toEqual([mine, mine]);
});

test('says that it changed a tracked file, and leaves the entry once that is committed', async () => {
  const project = new Agents();
  project.write(geminiFile, '{}\n');
  project.land();
  project.run('git worktree add -q ../linked');
  expect(await project.add('gemini')).toContain(
    `  ${geminiFile} is tracked: review and commit this change. It is harmless without the gate.`,
  );
  expect(project.run('git -C ../linked status --porcelain')).toBe('');
  await project.remove();
  expect(project.run('git status --porcelain')).toBe('');

  await project.add('gemini');
  project.land();
  expect(await project.remove()).toContain(
    `Gemini CLI: left in ${geminiFile}, which others share through git. It does nothing without the gate.`,
  );
  expect(project.run('git status --porcelain')).toBe('');
});

test('writes through a link, and keeps it', async () => {
  const project = new Agents();
  project.write('../dotfiles.json', '{}\n');
  project.run(`mkdir .claude; ln -s ../../dotfiles.json ${claudeFile}`);
  await project.add('claude');
  expect(project.read('../dotfiles.json')).toContain('PreToolUse');
  await project.remove();
  expect(project.run(`test -L ${claudeFile} && cat ${claudeFile}`)).toBe('{}');
});

test("writes nothing if one of an agent's files is broken", async () => {
  const project = new Agents();
  project.write('.codex/config.toml', 'model =');
  const before = project.listing();
  await expect(project.add('codex')).rejects.toThrow('.codex/config.toml is not valid TOML on line 1.');
  expect(project.listing()).toBe(before);
});

test("every agent's entry answers when it is tried, and Codex's waits for trust", async () => {
  const project = new Agents();
  for (const name of agentNames) await project.add(name);
  expect(await project.check()).toMatchInlineSnapshot(`
    [
      {
        "detail": "the hook in .claude/settings.local.json answers",
        "name": "Claude Code",
        "ok": true,
      },
      {
        "detail": "Codex has not been told to trust the hooks, and skips them",
        "fix": "Start Codex here, trust the project, then trust the hooks with /hooks.",
        "name": "Codex",
        "ok": false,
      },
      {
        "detail": "the hook in .gemini/settings.json answers",
        "name": "Gemini CLI",
        "ok": true,
      },
      {
        "detail": "the hook in .github/hooks/review-gate.json answers",
        "name": "Copilot CLI",
        "ok": true,
      },
      {
        "detail": "the hook in .opencode/plugins/review-gate.js answers",
        "name": "OpenCode",
        "ok": true,
      },
      {
        "detail": "the hook in .cursor/hooks.json answers",
        "name": "Cursor",
        "ok": true,
      },
    ]
  `);
});

test.each([
  [`rm ${claudeFile}`, `<root>/repo/${claudeFile} lacks the gate's entries`],
  [`echo } >> ${claudeFile}`, expect.stringMatching(/is not valid JSON on line \d+$/)],
  [
    `echo // note >> ${claudeFile}`,
    `<root>/repo/${claudeFile} is not plain JSON, so the agent may ignore it`,
  ],
  ['rm .git/review-gate/dist/agents.cjs', 'the hook gives no answer when it is tried'],
  [
    `echo '{"disableAllHooks":true}' > .claude/settings.json`,
    '<root>/repo/.claude/settings.json switches all hooks off',
  ],
  [
    `sed -i.old 's/"PreToolUse": ./&{"hooks":[{"type":"command"}]},/' ${claudeFile}`,
    `<root>/repo/${claudeFile} has a PreToolUse hook with no type or no command, so none of its hooks run`,
  ],
])('the check fails after `%s`', async (damage, detail) => {
  const project = new Agents();
  await project.add('claude');
  project.run(damage);
  expect(await project.check()).toEqual([
    { name: 'Claude Code', ok: false, detail, fix: expect.any(String) },
  ]);
});

test.each([
  ['2.53.0', true],
  ['2.54.0', false],
])(
  "with git %s, Gemini's entry is in the user's settings until the last clone goes: %s",
  async (version, isAtHome) => {
    const project = new Agents();
    const real = project.run('readlink "$(command -v git)"');
    project.program('git', `[ "$1" = --version ] && echo git version ${version} && exit; exec ${real} "$@"`);
    project.write(`../home/${geminiFile}`, mine);
    const hasEntry = () => project.read(`../home/${geminiFile}`).includes('BeforeTool');
    project.run('git clone -q . ../second');
    const second = { cwd: project.path('../second'), env: project.env };

    const lines = await project.add('gemini');
    await withSession(second, (session) => installAgent(session, 'gemini'));
    expect(lines.some((line) => line.includes(`Also in ${project.root}/home/${geminiFile}`))).toBe(isAtHome);
    await project.remove();
    expect(hasEntry()).toBe(isAtHome);
    await withSession(second, uninstallAgents);
    expect(project.run('cat ../home/.gemini/*')).toBe(mine.trim());
  },
);

test('set-up says so if the settings keep the hooks from running', async () => {
  const project = new Agents();
  project.write('.claude/settings.json', '{"disableAllHooks":true}');
  expect(project.mask((await project.add('claude')).join('\n'))).toMatchInlineSnapshot(`
    "Claude Code: set up in .claude/settings.local.json.
      Not working yet: <root>/repo/.claude/settings.json switches all hooks off. Remove "disableAllHooks" from that file."
  `);
});
