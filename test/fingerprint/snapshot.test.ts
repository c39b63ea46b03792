import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withSession } from '../../src/check/session.js';
import { hashFiles } from '../../src/fingerprint/hash-files.js';
import { takeSnapshot, trackedContent } from '../../src/fingerprint/snapshot.js';
import { copyIndex, writeIndexTree } from '../../src/fingerprint/throwaway-index.js';
import { oidOf, toGitPath } from '../../src/gate/change.js';
import { Project } from '../support/project.js';
import { tracedCalls } from '../support/trace.js';

const inSession = (project: Project, work) => withSession({ cwd: project.cwd, env: project.env }, work);
const snapshotOf = (project: Project) => inSession(project, ({ git }) => takeSnapshot(git));

/** Our three trees must be the ones that git itself would commit. */
async function expectGitsTrees(project: Project) {
  const traces = () =>
    project.run('find .git -type f -not -path "*/review-gate/*" | sort; cat .git/index 2>/dev/null | wc');
  const before = traces();
  const { staged, tracked, worktree } = await snapshotOf(project);
  expect((await inSession(project, ({ git }) => trackedContent(git))).content).toEqual(tracked);
  expect(traces()).toBe(before);
  const gits = (add: string) =>
    project.run(`export GIT_INDEX_FILE=$HOME/index; rm -f $HOME/index; [ ! -f .git/index ] || cp -p .git/index $HOME/index
      git config core.safecrlf false; ${add} >&2; git write-tree`);
  expect([staged.tree, tracked.tree, worktree.tree]).toEqual([
    gits('true'),
    gits('git add -u --sparse'),
    gits('git add -A --sparse'),
  ]);
}

test.each([
  ['nothing changed', 'true'],
  ['an unborn branch', 'git switch -q --orphan new; echo x > a.js; git add a.js; echo y > b.js'],
  ['no index', 'rm .git/index'],
  ['an intent to add', 'echo x > new.js; git add -N new.js'],
  ['a file that is untracked again', 'git rm -q --cached a.js'],
  ['a file that became a folder', 'rm a.js; mkdir a.js; echo x > a.js/inner'],
  ['a folder that became a link', 'rm -r src; ln -s a.js src'],
  ['names that sort around a folder', 'echo x > src.js; echo x > src0; echo x > src-a'],
  ['a name with a line break', 'echo x > "a\nb"; git add -A; echo y > "a\nb"'],
  ['a nested repository', 'git clone -q . inner'],
  [
    'a submodule that moved',
    'git submodule -q add ../origin.git sub; git commit -qm sub; git -C sub commit -q --allow-empty -m x',
  ],
  [
    'a submodule with edits',
    'git submodule -q add ../origin.git sub; git commit -qm sub; echo x >> sub/a.js',
  ],
  [
    'no file modes',
    'git update-index --chmod=+x a.js; git config core.fileMode false; echo x >> a.js; chmod +x b.js',
  ],
  [
    'CRLF that is committed',
    'printf "a\\r\\n" > a.js; git commit -qam crlf; git config core.autocrlf true; printf "b\\r\\n" | tee -a a.js > new.js',
  ],
  [
    'mixed line ends that git would refuse',
    'git config core.autocrlf true; git config core.safecrlf true; printf "a\\r\\nb\\n" > a.js',
  ],
  [
    'a clean filter',
    'echo "*.js filter=up" > .gitattributes; git config filter.up.clean "tr a-z A-Z"; echo x >> a.js; touch src/c.js b.js',
  ],
  [
    'a filter that keeps copies, as LFS does',
    `echo "*.bin filter=lfs" > .gitattributes; echo x > new.bin; git config filter.lfs.clean 'tee "$(git config lfs.storage || echo .git)/copy"'`,
  ],
  ['core.ignoreStat', 'echo x >> a.js; git config core.ignoreStat true'],
  ['a split index', 'git config core.splitIndex true; git update-index --split-index; echo x >> a.js'],
  ['a sparse index', 'git sparse-checkout set --sparse-index lib; mkdir out; echo x > out/x; echo x >> a.js'],
  [
    'a hook on the index',
    'echo x >> a.js; printf "#!/bin/sh\\ntouch .git/fired" > .git/hooks/post-index-change; chmod +x .git/hooks/*',
  ],
  [
    'index version 4',
    'git config index.version 4; git config feature.manyFiles true; git update-index --index-version 4; echo x | tee -a a.js > src/n',
  ],
  ['a staged rename', 'git mv a.js z.js'],
])('the trees are right with %s, and no trace is left', async (_, script) => {
  const project = new Project({ gated: false });
  project.run(script);
  await expectGitsTrees(project);
});

test('the trees are right after any mix of edits', async () => {
  const name = fc.constantFrom('a.js', 'src', 'src/c.js', 'src/d/e', 'src/d', 'n n', 'n.n/m');
  const clear = (file: string) =>
    `for up in src src/d; do case "${file}" in $up/*) [ -d $up ] || rm -f $up ;; esac; done; rm -rf "${file}"; mkdir -p "$(dirname "${file}")"`;
  const edit = fc.oneof(
    fc.tuple(name, fc.nat(2)).map(([file, text]) => `${clear(file)}; echo ${text} > "${file}"`),
    name.map((file) => `${clear(file)}; ln -s nowhere "${file}"`),
    name.map((file) => `rm -rf "${file}"`),
    name.map((file) => `chmod +x "${file}"`),
    name.map((file) => `git add -A "${file}"`),
    name.map((file) => `git rm -rq --cached "${file}"`),
    fc.constant('git commit -qm x'),
  );
  const property = fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 12 }), async (edits) => {
    const project = new Project({ gated: false });
    project.try(`set +e; ${edits.join('\n')}`);
    await expectGitsTrees(project);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.MODEL_RUNS ?? 20) });
});

test('it tells HEAD, and which files git has no blob of', async () => {
  const project = new Project({ gated: false });
  project.run(
    'echo x >> a.js; echo x >> b.js; git add b.js; echo x > new.js; rm README.md; git init -q empty',
  );
  const { head, untracked, unstaged } = await snapshotOf(project);
  expect(head).toBe(project.run('git rev-parse HEAD'));
  expect([...untracked]).toEqual(['empty/', 'new.js']);
  expect(Object.fromEntries(unstaged)).toEqual({
    'a.js': `100644:${project.run('git rev-parse :a.js')}`,
    'new.js': 'absent',
  });
});

test.each([
  ['edited', 'echo resolved > a.js'],
  ['deleted', 'rm a.js'],
])('a conflicted file that is %s counts as it is on disk', async (_, resolve) => {
  const project = new Project({ gated: false });
  project.teammate('echo theirs >> a.js');
  project.try('echo ours >> a.js; git commit -qam ours; git merge origin/main');
  project.run(resolve);
  const { staged, worktree } = await snapshotOf(project);
  const tree = project.run('git add -A; git write-tree');
  expect([staged.tree, worktree.tree]).toEqual([tree, tree]);
});

test('content is stored only when that is asked for, and a file that is gone is absent', async () => {
  const project = new Project({ gated: false });
  project.run('echo private > new.js');
  const files = ['new.js', 'gone.js'].map((name) => ({ path: toGitPath(name), version: 'absent' }));
  await inSession(project, async ({ git }) => {
    const [version, gone] = (await hashFiles(git, files)).values();
    expect([await git.info(oidOf(version)), gone]).toEqual([undefined, 'absent']);
    await hashFiles(git, files, { keepContent: true });
    expect((await git.read(oidOf(version))).content.toString()).toBe('private\n');
  });
});

test("the index's tree is written without a trace", async () => {
  const project = new Project({ gated: false });
  project.run('echo x >> a.js; git add a.js');
  const index = project.read('.git/index');
  const tree = await inSession(project, ({ git }) => writeIndexTree(git));
  expect(project.read('.git/index')).toBe(index);
  expect(project.try(`git cat-file -e ${tree}`).status).toBe(1);
  expect(tree).toBe(project.run('git write-tree'));
});

test('with no index, its tree is the empty one', async () => {
  const project = new Project({ gated: false });
  project.run('rm .git/index');
  expect(await inSession(project, ({ git }) => writeIndexTree(git))).toBe(project.run('git mktree'));
});

test("the index's tree needs no blob, as a partial clone may lack one", async () => {
  const project = new Project({ gated: false });
  project.run(`git update-index --add --cacheinfo 100644,${'ab'.repeat(20)},missing.js`);
  expect(await inSession(project, ({ git }) => writeIndexTree(git))).toBe(
    project.run('git write-tree --missing-ok'),
  );
});

test('a copy of the index is as old as the index, so git rereads no more files and no fewer', async () => {
  const project = new Project({ gated: false });
  project.run('touch -d @1700000000.5 .git/index');
  expect(await inSession(project, async ({ git }) => fs.statSync(copyIndex(git)).mtimeMs)).toBe(
    1_700_000_000_500,
  );
});

test.each([
  ['nothing changed', 'true', 'cat-file rev-parse status'],
  ['an edit', 'echo x >> a.js', 'cat-file rev-parse status update-index'],
])('with %s, git is started no more than it must be', async (_, script, calls) => {
  const project = new Project({ gated: false });
  project.run(script);
  project.env.GIT_TRACE = project.path('../trace');
  await snapshotOf(project);
  expect(tracedCalls(project.read('../trace')).join(' ')).toBe(calls);
});
