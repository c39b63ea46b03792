import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { fingerprint } from '../../src/commands/fingerprint.js';
import { sameFingerprint } from '../../src/fingerprint/fingerprint.js';
import { Project } from '../support/project.js';

const take = (project: Project, env = {}) =>
  fingerprint({ cwd: project.cwd, env: { ...project.env, ...env } });

test.each([
  ['an edit', 'echo x >> a.js', ['worktree', 'diff']],
  ['a staged edit', 'echo x >> a.js; git add a.js', ['index', 'worktree', 'diff']],
  [
    'an edit that is staged and then undone on disk',
    'echo x >> a.js; git add a.js; seq 20 > a.js',
    ['index'],
  ],
  ['an untracked file', 'echo x > new.js', ['worktree']],
  ['a change of mode', 'chmod +x a.js', ['worktree', 'diff']],
  ['an ignored file', 'echo x > out.log; echo "*.log" > .git/info/exclude', []],
  ['a newer time stamp', 'touch a.js', []],
  ['a new commit of the same tree', 'git commit -q --allow-empty -m x', []],
])('%s changes %j', async (_, script, components) => {
  const project = new Project({ gated: false });
  const before = await take(project);
  project.run(script);
  const after = await take(project);
  expect(['index', 'worktree', 'diff'].filter((name) => before[name] !== after[name])).toEqual(components);
  expect(sameFingerprint(before, after)).toBe(components.length === 0);
});

test('the diff component tells one edit from another', async () => {
  const project = new Project({ gated: false });
  project.edit();
  const first = await take(project);
  project.edit();
  expect((await take(project)).diff).not.toBe(first.diff);
});

test('an index with conflicts is an ordinary state, and its stages count', async () => {
  const project = new Project({ gated: false });
  const withStages = async (...blobs: string[]) => {
    const entries = blobs.map((blob, index) => `100644 $(git rev-parse HEAD:${blob}) ${index + 1}\\ta.js\\n`);
    project.run(
      `git rm -q --cached a.js; printf "${entries.join('')}" | git update-index --index-info; echo x > b.js; git add b.js`,
    );
    return (await take(project)).index;
  };
  const ids = [
    await withStages('a.js', 'a.js', 'a.js'),
    await withStages('b.js', 'a.js', 'a.js'),
    await withStages('a.js', 'b.js', 'a.js'),
    await withStages('a.js', 'a.js', 'b.js'),
  ];
  project.run('echo y > b.js; git add b.js');
  expect(new Set([...ids, (await take(project)).index]).size).toBe(5);
  expect(ids[0]).toMatch(/^[0-9a-f]{64}$/);
});

test('a relative GIT_INDEX_FILE counts from the top', async () => {
  const project = new Project({ gated: false });
  const tree = project.run('export GIT_INDEX_FILE=.git/other; git add b.js; git write-tree');
  project.cwd = project.path('src');
  expect((await take(project, { GIT_INDEX_FILE: '.git/other' })).index).toBe(tree);
});

test('an edit of the same size in the same second as the index is seen', async () => {
  const project = new Project({ gated: false });
  const stamp = 'touch -d @1700000000';
  project.run(
    `git config core.trustctime false; echo aaaa > a.js; ${stamp} a.js; git add a.js; echo bbbb > a.js; ${stamp} a.js .git/index`,
  );
  const { index, worktree } = await take(project);
  expect(worktree).not.toBe(index);
});

test.each([
  ['reading the index and the worktree', 'echo junk > .git/index', 'rebuild it with: git reset'],
  ['reading the index and the worktree', 'git config status.showUntrackedFiles junk', undefined],
  ['reading the index and the worktree', 'rm .git/index; mkdir .git/index', 'move it away'],
  [
    'building the trees',
    'echo x >> src/c.js; git status; rm .git/objects/$(git rev-parse HEAD:src | sed "s/^../&\\//")',
    'git fsck',
  ],
  ['reading HEAD', 'echo junk > .git/refs/heads/main', 'git fsck'],
  [
    'hashing the changed files',
    'echo "new.js filter=x" > .git/info/attributes; git config filter.x.required true; echo x > new.js',
    'have git ignore it',
  ],
])('a failure at %s makes it unavailable, which never matches', async (step, breakage, remedy) => {
  const project = new Project({ gated: false });
  const good = await take(project);
  project.run(breakage);
  const bad = await take(project);
  expect(bad).toEqual({
    available: false,
    reason: expect.stringContaining(`The fingerprint failed at ${step}: `),
    remedy: remedy && expect.stringContaining(remedy),
  });
  expect([sameFingerprint(bad, bad), sameFingerprint(good, bad), sameFingerprint(bad, good)]).toEqual([
    false,
    false,
    false,
  ]);
});

test('a bare repository has none', async () => {
  const project = new Project({ gated: false });
  project.cwd = project.path('../origin.git');
  await expect(take(project)).rejects.toMatchObject({
    kind: 'usage',
    message: 'This command needs a worktree.',
    remedy: 'Run it inside a checkout.',
  });
});

test('the id is the SHA-256 of the three components, a line each', async () => {
  const { id, index, worktree, diff } = await take(new Project({ gated: false }));
  expect(id).toBe(createHash('sha256').update(`${index}\n${worktree}\n${diff}`).digest('hex'));
});
