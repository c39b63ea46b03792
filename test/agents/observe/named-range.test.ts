import { expect, test } from 'vitest';
import { blocker, Observed, pass } from './support.js';

/** a.js is committed as a checkpoint, and b.js is changed only on disk. */
function withCheckpoint() {
  const project = new Observed({ checkpoints: 'wip' });
  project.edit('a.js');
  project.run('git commit -qam WIP');
  project.edit('b.js');
  return project;
}

test.each([
  { baseSha: 'HEAD^' },
  { base_sha: 'origin/main', head_sha: 'main' },
  { base: 'origin/main' },
  { commit: 'HEAD' },
  { range: 'origin/main...HEAD' },
  { prompt: 'Review `origin/main..HEAD`, and mind the loop over 1..10.' },
])('%j covers the commits and not the disk', async (input) => {
  const project = withCheckpoint();
  expect(await project.call(input, pass)).toContain('counts as a review of <id>..<id>');
  expect(project.states()).toEqual({ 'b.js': 'unreviewed' });
  project.allows('git push');
});

test('the range is resolved at the start', async () => {
  const project = withCheckpoint();
  await project.call({ baseSha: 'origin/main' }, pass, () => project.run('git commit -qam WIP'));
  expect(project.status().debt).toEqual(['b.js']);
});

test.each([
  [{ baseSha: 'nope' }, '"nope" is not a commit.'],
  [{ baseSha: '--all' }, '"--all" is not a commit.'],
  [{ baseSha: 'HEAD^', headSha: 'f'.repeat(40) }, 'is not a commit.'],
  [{ prompt: 'Review abcdef1..HEAD' }, '"abcdef1" is not a commit.'],
  [{ prompt: 'HEAD^..HEAD or HEAD..HEAD^' }, 'more than one commit range'],
])('%j covers nothing', async (input, cause) => {
  const project = withCheckpoint();
  expect(await project.call(input, pass)).toContain(cause);
  expect(project.states()).toEqual({ 'a.js': 'unreviewed', 'b.js': 'unreviewed' });
});

test('an empty range covers nothing, and the way out works', async () => {
  const project = new Observed();
  project.write('new.js', 'new\n');
  expect(await project.call({ baseSha: 'HEAD' }, pass)).toMatchInlineSnapshot(
    `"review-gate: this run of mcp__codex__review does not count as a review. Its commit range holds nothing to review, and uncommitted work is in no range. For that work, stage it, and pass HEAD as the base and what \`git stash create\` prints as the head."`,
  );
  project.refuses('git add -A && git commit -m x');
  await project.call({ baseSha: 'HEAD', headSha: project.run('git stash create') }, pass);
  project.allows('git commit -m x');
});

test('a base branch that has moved on is ambiguous, and three dots are not', async () => {
  const project = withCheckpoint();
  project.teammate('echo theirs >> src/c.js');
  expect(await project.call({ base: 'origin/main' }, pass)).toContain('Name the merge base instead: <id>');
  await project.call({ range: 'origin/main...HEAD' }, pass);
  expect(project.status().debt).toEqual([]);
});

test('a range that starts at a faulty checkpoint does not step over its finding', async () => {
  const project = withCheckpoint();
  await project.call({ baseSha: 'HEAD^' }, blocker);
  const [{ id }] = project.status().findings;
  project.edit('a.js');
  project.run('git commit -qam WIP');
  await project.call({ baseSha: 'HEAD^' }, pass);
  project.refuses('git push');
  await project.call({ baseSha: 'HEAD^', instruction: id }, JSON.stringify({ findings: [], resolved: [id] }));
  project.allows('git push');
});

test.each([{ uncommitted: true }, { staged: true }])('%j covers no commit', async (input) => {
  const project = withCheckpoint();
  project.run('git add -A');
  expect(await project.call(input, pass)).toContain('a call that names their commit range');
  expect(project.states()).toEqual({ 'a.js': 'unreviewed', 'b.js': 'covered' });
});

test.each(['Review commit HEAD.', 'Run `git show HEAD`', 'Review HEAD~1..'])(
  '%j covers that commit, and nothing on disk',
  async (prompt) => {
    const project = withCheckpoint();
    await project.call({ prompt }, pass);
    expect(project.states()).toEqual({ 'b.js': 'unreviewed' });
  },
);
