import { expect, test } from 'vitest';
import { decidePush } from '../../src/check/decide.js';
import { isWholeRange } from '../../src/check/work.js';
import { blocker, head, pathsOf, Repository, staged } from './repository.js';

test('paths select the items and the state, and the whole work is still known', async () => {
  const repo = new Repository();
  repo.run('echo x >> a.js; echo x >> README.md; echo K=1 > .env; echo K=2 > src/.env');
  const all = await repo.assess();
  expect(all).toMatchObject({ state: 'unreviewed', paths: [], scope: { kind: 'worktree' } });
  expect(pathsOf(all.setAside)).toEqual(['.env', 'src/.env']);

  const some = await repo.assess({ paths: ['README.md', 'src'] });
  expect(some.state).toBe('satisfied');
  expect([some.items, some.whole, some.setAside].map(pathsOf)).toEqual([
    ['README.md'],
    ['README.md', 'a.js'],
    ['src/.env'],
  ]);
});

test('each scope has its own files', async () => {
  const repo = new Repository();
  repo.commit('echo x >> README.md');
  repo.run('echo x >> a.js; git add a.js; echo x >> b.js; echo x > new.js');
  const filesIn = async (scope) => pathsOf((await repo.assess({ scope })).items);
  expect(await filesIn(head)).toEqual(['README.md']);
  expect(await filesIn(staged)).toEqual(['a.js']);
  expect(await filesIn({ kind: 'tracked' })).toEqual(['a.js', 'b.js']);
  expect(await filesIn({ kind: 'worktree' })).toEqual(['a.js', 'b.js', 'new.js']);
});

test('hidden files are read only when they are named', async () => {
  const repo = new Repository();
  repo.run('git config status.showUntrackedFiles no; echo x > new.js');
  expect(pathsOf((await repo.assess()).items)).toEqual([]);
  expect(pathsOf((await repo.assess({ paths: ['new.js'] })).items)).toEqual(['new.js']);
});

test('a secret that is staged counts, in every scope', async () => {
  const repo = new Repository();
  repo.run('echo K=1 > .env; git add .env');
  expect(await repo.states(staged)).toEqual(['needs-approval .env']);
  expect(await repo.states()).toEqual(['needs-approval .env']);
});

test('debt is listed until it is settled, and stops no commit of other files', async () => {
  const repo = new Repository();
  repo.commit('echo owed >> a.js; echo owed >> b.js');
  await repo.landed('true; echo x >> README.md');
  repo.commit('echo more >> a.js; echo more >> b.js');
  await repo.look({ paths: ['a.js'] });
  const { base, items } = await repo.assess();
  expect(pathsOf(items)).toEqual(['b.js']);
  expect(base.debt.changes()).toMatchObject([{ path: 'b.js', after: repo.file('b.js').version }]);
  expect(await repo.stopsCommit()).toEqual([]);
});

test('a review of an edit together with the debt under it covers the commit', async () => {
  const repo = new Repository();
  repo.commit('echo owed >> a.js; echo owed >> b.js');
  repo.run('echo more >> a.js');
  expect(await repo.stopsCommit()).toEqual(['a.js']);
  expect((await repo.look({ paths: ['a.js'] })).lines).toEqual(['+owed', '+more']);
  expect(await repo.states()).toEqual(['reviewed a.js', 'unreviewed b.js']);
  expect(await repo.stopsCommit()).toEqual([]);
});

test('an index that holds an earlier, unreviewed version is pointed out', async () => {
  const repo = new Repository();
  repo.run('echo FAULT >> a.js; echo x >> b.js; git add -u; sed -i s/FAULT/fixed/ a.js');
  const stale = async (options) => (await repo.assess(options)).staleInIndex;
  expect(await stale()).toEqual([]);
  await repo.look({ paths: ['a.js'] });
  expect(await stale({ paths: ['a.js'] })).toEqual(['a.js']);
  expect(await stale({ scope: staged, paths: ['README.md'] })).toEqual([]);
  expect(await stale({ scope: head })).toEqual([]);
  await repo.look({ scope: staged });
  expect(await stale()).toEqual([]);
});

test('a broken config in the index does not hide that the worktree is satisfied', async () => {
  const repo = new Repository();
  repo.run('echo { > .review-gate.json; git add -u; git show HEAD:.review-gate.json > .review-gate.json');
  expect(await repo.assess()).toMatchObject({ state: 'satisfied', staleInIndex: [] });
});

test('a new file is told which deleted one it was, though git has not seen it', async () => {
  const repo = new Repository();
  repo.run('mv a.js z.js; echo x >> z.js; echo other > y.js; rm src/c.js; echo x >> b.js');
  const { items } = await repo.assess();
  expect(items.map(({ change, renamedFrom }) => [change.path, renamedFrom?.path])).toEqual([
    ['a.js', undefined],
    ['b.js', undefined],
    ['src/c.js', undefined],
    ['y.js', undefined],
    ['z.js', 'a.js'],
  ]);
});

test('a copy of a file that is still there is no rename, and neither is a submodule', async () => {
  const repo = new Repository();
  repo.run(`cp a.js z.js; echo x >> a.js; git rm -q b.js; git add -A
    git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),sub`);
  const { items } = await repo.assess({ scope: staged });
  expect(items.map(({ renamedFrom }) => renamedFrom)).toEqual([undefined, undefined, undefined, undefined]);
});

test('a file that gives other bytes at each reading is unavailable', async () => {
  const repo = new Repository();
  repo.run(`echo 'z.js filter=salt' > .git/info/attributes; git config filter.salt.clean 'cat; date +%N'
    mv a.js z.js`);
  await expect(repo.assess()).rejects.toMatchObject({
    kind: 'unavailable',
    message: 'z.js changed while it was being read.',
    remedy: expect.stringContaining('add --staged'),
  });
});

test('a range is judged net from its base, with no earlier debt', async () => {
  const repo = new Repository();
  repo.commit('echo owed >> src/c.js');
  repo.run('git branch fork');
  repo.commit('echo x >> a.js');
  repo.commit('git switch -qc other fork; echo x >> b.js');
  const range = { kind: 'range', base: 'other', head: 'main' };
  expect(await repo.states(range)).toEqual(['unreviewed a.js', 'unreviewed b.js']);
  expect(await repo.states({ ...range, isWhole: true })).toEqual(['unreviewed a.js']);
});

test("a whole range goes by its base's policy, and needs a common history", async () => {
  const repo = new Repository();
  repo.commit('git switch -qc topic; echo x >> README.md');
  repo.run('git switch -q main');
  repo.configure({ exempt: [] });
  repo.publish('true');
  const range = { kind: 'range', base: 'main', head: 'topic', isWhole: true };
  expect(await repo.states(range)).toEqual(['unreviewed README.md']);
  repo.commit('git checkout -q --orphan alone');
  await expect(repo.states({ ...range, head: 'alone' })).rejects.toMatchObject({
    message: 'main and alone share no history here.',
    remedy: expect.stringContaining('git fetch --unshallow'),
  });
});

test('a plan is a file of its own, with its own floor, wherever it lies', async () => {
  const repo = new Repository({ config: { passes: 3, match: 'exact', plan: { passes: 2 } } });
  repo.commit('echo owed >> a.js');
  repo.write('../plan.md', 'x');
  const { items, base } = await repo.assess({ scope: { kind: 'plan', file: '../plan.md' } });
  expect(items).toMatchObject([{ change: { path: '.git/plan/^/plan.md', before: 'absent' } }]);
  expect(base.policy.rules).toMatchObject({ passes: 2, match: 'content', blockOn: 'major' });
});

test.each([
  ['is missing', 'true', 'cannot be read (ENOENT).'],
  ['is a folder', 'mkdir plan', 'is not a file of between 1 byte and 1 MB.'],
  ['is empty', 'touch plan', 'is not a file of between 1 byte and 1 MB.'],
  ['is too long', 'yes | head -c 1048577 > plan', 'is not a file of between 1 byte and 1 MB.'],
])('a plan that %s is an error', async (_, script, fault) => {
  const repo = new Repository();
  repo.run(script);
  await expect(repo.assess({ scope: { kind: 'plan', file: 'plan' } })).rejects.toMatchObject({
    message: `The plan ${repo.path('plan')} ${fault}`,
    remedy: 'Name the file that holds the plan.',
  });
});

test('a plan may have 1 MB, and needs one review by default', async () => {
  const repo = new Repository({ config: { passes: 3 } });
  repo.run('yes | head -c 1048576 > plan');
  const { base } = await repo.assess({ scope: { kind: 'plan', file: 'plan' } });
  expect(base.policy.rules.passes).toBe(1);
});

test("a merge under way starts from git's result", async () => {
  const repo = new Repository();
  repo.teammate('sed -i 1s/.*/theirs/ a.js; echo theirs >> b.js');
  await repo.landed('sed -i 1s/.*/mine/ a.js');
  repo.run('git merge origin/main || true; echo both > a.js; git add a.js');
  expect((await repo.assess()).items).toMatchObject([{ change: { path: 'a.js', conflicted: true } }]);
});

test.each([
  ['an edit', 'echo x >> a.js', ['update-index']],
  ['a staged edit, with a new file', 'echo x >> a.js; echo "x();" > new.js; git add -A', []],
  ['a deletion, with an edit', 'rm a.js; echo x >> b.js; git add -A', []],
  [
    'a new file and a deletion, which may be a rename',
    'mv a.js z.js',
    ['config', 'diff-tree', 'update-index', 'update-index'],
  ],
])('%s costs few calls of git', async (_, script, more) => {
  const repo = new Repository();
  repo.publish('sed -i "s/.*/f(&);/" a.js b.js');
  repo.run(script);
  const calls = await repo.gitCalls(() => repo.assess());
  expect(calls).toEqual(['cat-file', 'rev-parse', 'status', ...more].sort());
});

test('a commit is compared with its parent once, and a merge with what git makes of both', async () => {
  const repo = new Repository();
  repo.publish('echo x >> README.md');
  expect(await repo.gitCalls(() => repo.assess({ scope: head }))).toEqual([
    'cat-file',
    'diff-tree',
    'rev-list',
    'rev-parse',
    'rev-parse',
  ]);
  repo.publish('git switch -qc side HEAD~; echo x >> a.js');
  repo.run('git switch -q main; git merge -q --no-commit side; mv b.js z.js; git add -A; git commit -qm x');
  expect(await repo.states(head)).toEqual(['unreviewed b.js', 'unreviewed z.js']);
});

test('a commit that is made during the look is seen with its debt', async () => {
  const repo = new Repository();
  repo.beforeGit('*--porcelain=v2*', 'sleep 0.2; env -i HOME=$HOME PATH=$PATH git commit -qam raced');
  repo.run('echo x >> a.js');
  expect((await repo.assess()).items).toMatchObject([{ change: { path: 'a.js' }, isDebt: true }]);
});

test('only a range from --range is whole, and a refusal is told where the user stands', async () => {
  const scopes = [{ kind: 'range', isWhole: true }, { kind: 'range' }, { kind: 'commit', isWhole: true }];
  expect(scopes.map(isWholeRange)).toEqual([true, false, false]);
  const repo = new Repository();
  const folderIn = (options) => repo.ask(async (session) => session.usersFolder(), options);
  expect([await folderIn({}), await folderIn({ usersFolder: () => undefined })]).toEqual([
    repo.cwd,
    undefined,
  ]);
});

test('untracked files are not even read for a look at the tracked ones', async () => {
  const repo = new Repository();
  repo.run('echo x > new.js');
  expect((await repo.assess({ scope: { kind: 'tracked' } })).snapshot.untracked.size).toBe(0);
});

test('a push is stopped by all of its debt, and one with none compares nothing', async () => {
  const repo = new Repository();
  const decided = () => repo.ask((session) => decidePush(session, repo.oid('HEAD')));
  expect(await decided()).toMatchObject({ files: [], refused: [] });
  repo.commit('echo x >> a.js');
  repo.commit('echo x >> README.md');
  expect(pathsOf((await decided()).refused)).toEqual(['a.js']);
});

test('only a file that is open has a way out, and only one for a reviewer can be withheld', async () => {
  const repo = new Repository();
  repo.run('echo K=1 > .env; git add .env');
  await repo.look({ raises: [blocker('.env', 1)], again: true, audience: 'person' });
  repo.run('echo K=1 > new.env; echo x >> README.md; echo x >> a.js; echo " " >> .review-gate.json');
  const { items, setAside } = await repo.assess();
  const waysOut = [...items, ...setAside].map(({ change, verdict, withheld, isUntracked }) =>
    [change.path, verdict.state, withheld, verdict.awaiting && 'searched', isUntracked && 'untracked']
      .filter(Boolean)
      .join(' '),
  );
  expect(waysOut).toEqual([
    '.env findings',
    '.review-gate.json needs-approval searched',
    'README.md exempt',
    'a.js unreviewed searched',
    'new.env needs-approval secret searched untracked',
  ]);
});
