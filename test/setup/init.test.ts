import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { Sandbox } from '../support/sandbox.js';
import { expectGated } from './support.js';

const init = 'review-gate init --yes --agent none';

function withoutConfig() {
  const project = new Project({ gated: false });
  project.run('git rm -q .review-gate.json; git commit -qm bare');
  return project;
}

test('init writes a config that can be committed as it is, and touches nothing else', () => {
  const project = withoutConfig();
  const traces =
    'git for-each-ref; git reflog; find .git/objects .git/hooks -type f ! -name reference-transaction ! -name pre-push.legacy | sort; cat .git/index';
  const before = project.run(traces);
  expect(project.transcript('review-gate init')).toMatchInlineSnapshot(`
    "exit 0
    stdout:
    Wrote .review-gate.json. Commit it to share the policy.
    Reviewer: you, with \`review-gate approve\`; no reviewer's CLI is installed, so diffs go nowhere.
    The gate is live: a trial commit of unreviewed work was refused."
  `);
  expect(project.run(traces)).toBe(before);
  expect(project.run('git status --porcelain --ignored')).toBe('?? .review-gate.json');
  expect(project.read('.review-gate.json')).toMatchInlineSnapshot(`
    "{
      // Who reviews: "codex", "claude", "gemini" or {"command": [...]}. By default, one that is installed.
      // "reviewer": "codex",

      // "diff" keeps the reviewer to its prompt. By default it can read tracked files, but not secrets.
      // "context": "diff",

      // The least severity that stops a commit: "blocker", "major", "minor" or "nit".
      // "blockOn": "major",

      // "wip" lets a commit whose subject starts with WIP go in unreviewed. It then stops the push.
      // "checkpoints": "wip",

      // A formatter to run before each review, if a hook reformats what is committed.
      // "format": ["npx","prettier","--write","--ignore-unknown"],
    }
    "
  `);
  project.allows('git add -A; git commit -m config');
});

test('the examples in a new config are valid', () => {
  const project = withoutConfig();
  project.install();
  project.run(`sed -i -E 's|// ("[a-zA-Z]+":)|\\1|' .review-gate.json`);
  expect(project.asPerson(init).stdout).toContain('Reviewer: codex is not installed');
});

test('init says which vendor is sent the diffs', () => {
  const project = withoutConfig();
  project.program('claude', 'exit 1');
  expect(project.transcript(init)).toMatchInlineSnapshot(`
    "exit 0
    stdout:
    Wrote .review-gate.json. Commit it to share the policy.
    Reviewer: claude, so diffs are sent to Anthropic. It can read tracked files too, unless .review-gate.json has "context": "diff".
    The gate is live: a trial commit of unreviewed work was refused."
  `);
});

test('in a terminal init asks first, and no means no', () => {
  const project = withoutConfig();
  expect(project.asPerson('review-gate init', 'n').status).toBe(1);
  expect(project.run('git status --porcelain; cat .git/config')).not.toContain('review-gate');
  expect(project.asPerson('review-gate init').stdout).toContain('The gate is live');
});

test('a ledger that is there is adopted', () => {
  const project = withoutConfig();
  project.run('mkdir notes; touch notes/deferred-work.md; git add -A');
  expect(project.run(init)).toContain('Adopted notes/deferred-work.md as the ledger.');
  expect(project.read('.review-gate.json')).toContain('\n  "ledger": "notes/deferred-work.md",\n');
});

test('a config that is there is kept, even to adopt a ledger', () => {
  const project = new Project({ gated: false });
  project.run('touch deferred-work.md; git add -A; git commit -qm ledger');
  expect(project.transcript(init)).toMatchInlineSnapshot(`
    "exit 0
    stdout:
    To adopt your ledger, add this to .review-gate.json: "ledger": "deferred-work.md"
    Reviewer: scripted-reviewer, which is given the diffs. It can read tracked files too, unless .review-gate.json has "context": "diff".
    The gate is live: a trial commit of unreviewed work was refused."
  `);
  expect(project.run('git status --porcelain')).toBe('');
});

test('a tracked config that is not checked out is not written', () => {
  const project = new Project({ gated: false });
  project.run('rm .review-gate.json');
  expect(project.run(init)).toContain('Reviewer: scripted-reviewer');
  expect(project.exists('.review-gate.json')).toBe(false);
});

test('submodules are named until they are gated', () => {
  const project = new Project({ gated: false });
  project.run('git submodule -q add ../origin.git "lib/a b"; git commit -qm submodule');
  const [line, command = ''] = /The submodule.*To gate it: (.*)/.exec(project.run(init)) ?? [];
  expect(line).toBe("The submodule lib/a b is not gated. To gate it: (cd './lib/a b' && review-gate init)");
  expect(project.run('review-gate doctor')).toContain(line);
  project.allows(command);
  expect(project.run('review-gate doctor')).not.toContain('submodule');
  project.cwd = project.path('lib/a b');
  expectGated(project);
});

test("init from the clone's own copy keeps it whole, and drops outdated files", () => {
  const project = new Project();
  const listing = 'cd .git/review-gate; ls bin dist';
  const before = project.run(listing);
  project.allows('.git/review-gate/bin/review-gate init --yes --agent none');
  expectGated(project);
  project.run('touch .git/review-gate/bin/old .git/review-gate/dist/old.cjs');
  project.install();
  expect(project.run(listing)).toBe(before);
});

test('a repeated init leaves the git config as it was', () => {
  const project = new Project();
  const before = project.read('.git/config');
  project.install();
  expect(project.read('.git/config')).toBe(before);
});

test('agents are found, or named', () => {
  const project = new Project({ gated: false });
  project.write('CLAUDE.md', '');
  project.install();
  expect(project.exists('.claude')).toBe(false);
  project.run('review-gate init --agent gemini --agent Codex');
  expect(['.claude', '.gemini', '.codex'].map((folder) => project.exists(folder))).toEqual([
    false,
    true,
    true,
  ]);
  project.run('review-gate init');
  expect(project.exists('.claude/settings.local.json')).toBe(true);
});

test('broken settings fail init only if that agent was named', () => {
  const project = new Project({ gated: false });
  project.write('.claude/settings.local.json', '{');
  expect(project.run('review-gate init')).toContain('Did not set up claude: ');
  expect(project.try('review-gate init --agent claude').status).toBe(2);
});

test('bad input changes nothing', () => {
  const project = new Project({ gated: false });
  expect(project.transcript('review-gate init --agent clod')).toMatchInlineSnapshot(`
    "exit 2
    stderr:
    review-gate: There is no agent named "clod".
    Name any of claude, codex, gemini, copilot, opencode, cursor; or else only none."
  `);
  expect(project.transcript('review-gate init --agent none claude')).toMatchInlineSnapshot(`
    "exit 2
    stderr:
    review-gate: "none" is named beside an agent.
    Name any of claude, codex, gemini, copilot, opencode, cursor; or else only none."
  `);
  expect(project.transcript('cd ../origin.git; review-gate init')).toMatchInlineSnapshot(`
    "exit 2
    stderr:
    review-gate: <root>/origin.git is not in a worktree.
    Run \`init\` in a checkout. A server checks what it is sent with \`review-gate verify\`."
  `);
  project.write('.review-gate.json', '{"pases": 2}');
  expect(project.transcript(init)).toMatchInlineSnapshot(`
    "exit 2
    stderr:
    review-gate: .review-gate.json has an unknown key: "pases".
    Mend .review-gate.json, then try again."
  `);
  expect(project.run('cat .git/config ../origin.git/config')).not.toContain('review-gate');
  expect(new Sandbox().transcript(init)).toMatchInlineSnapshot(`
    "exit 2
    stderr:
    review-gate: <root> is not in a git repository.
    Change to a repository, or create one with: git init"
  `);
});
