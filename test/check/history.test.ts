import { expect, test } from 'vitest';
import { decidePush } from '../../src/check/decide.js';
import { pathsOf, Repository } from './repository.js';

const walks = async (repo) =>
  (await repo.gitCalls(() => repo.stopsPush())).filter((name) => name === 'rev-list');
const owedAt = (repo, name, options) =>
  repo.ask(async (session) => pathsOf((await decidePush(session, repo.oid(name))).refused), options);

test('debt is net: what a later commit takes back is not owed', async () => {
  const repo = new Repository();
  repo.commit('echo x >> a.js; echo x >> b.js');
  repo.commit('git checkout -q HEAD~ a.js; echo y >> b.js');
  expect(await repo.stopsPush()).toEqual(['b.js']);
  expect((await repo.look()).lines).toEqual(['+x', '+y']);
});

test('a first commit is owed like any other', async () => {
  const repo = new Repository();
  repo.commit('git switch -q --orphan alone; echo x > x.js');
  expect(await repo.stopsPush()).toEqual(['x.js']);
});

test.each([
  ['covered', (repo) => repo.landed('echo x >> a.js')],
  ['owed', (repo) => repo.commit('echo x >> a.js')],
])('history that is %s is walked once, and so is the parent of its tip', async (_, commit) => {
  const repo = new Repository();
  for (const _ of [1, 2]) await commit(repo);
  expect(await walks(repo)).not.toEqual([]);
  expect(await walks(repo)).toEqual([]);
  repo.run('git reset -q --hard HEAD~');
  expect(await walks(repo)).toEqual([]);
});

test('a new record voids what was kept of debt, and not what was kept of covered work', async () => {
  const repo = new Repository();
  repo.commit('echo x >> a.js');
  repo.commit('echo y >> a.js');
  expect(await repo.stopsPush()).toEqual(['a.js']);
  await repo.look({ scope: { kind: 'commit', revision: 'HEAD~' } });
  expect((await repo.look()).lines).toEqual(['+y']);
  expect(await repo.stopsPush()).toEqual([]);

  repo.run('git push -q');
  await repo.landed('echo z >> a.js');
  await repo.stopsPush();
  repo.run('echo x >> b.js');
  await repo.look();
  expect(await walks(repo)).toEqual([]);
});

test('what was kept is void once the trusted tips move', async () => {
  const repo = new Repository();
  repo.commit('echo x >> a.js');
  repo.commit('echo x >> b.js');
  expect(await repo.stopsPush()).toEqual(['a.js', 'b.js']);
  repo.run('git push -q origin HEAD~:main');
  expect(await repo.stopsPush()).toEqual(['b.js']);
  repo.run('git push -qf origin HEAD~2:main');
  expect(await repo.stopsPush()).toEqual(['a.js', 'b.js']);
});

test('a commit behind those that were kept is not taken for a trusted one', async () => {
  const repo = new Repository();
  repo.commit('echo owed >> a.js');
  for (const _ of [1, 2, 3, 4, 5]) repo.commit('echo x >> README.md');
  await repo.stopsPush();
  repo.commit('git switch -qc side HEAD~5; echo side >> README.md');
  expect(await repo.stopsPush()).toEqual(['a.js']);
  expect(await owedAt(repo, 'main~4')).toEqual(['a.js']);
});

test('a session with its own trust neither reads nor writes what was kept', async () => {
  const repo = new Repository();
  const trusted = [repo.oid('HEAD')];
  repo.teammate('git switch -qc side; echo theirs >> a.js');
  repo.commit('echo x >> README.md; echo theirs >> a.js');
  const sameTips = [...trusted, repo.oid('origin/side')];
  for (const _ of [1, 2]) {
    expect(await owedAt(repo, 'HEAD', { trusted: sameTips })).toEqual(['a.js']);
    expect(await repo.stopsPush()).toEqual([]);
  }
});

test('a walk that asks for no cache reads the records that the history rests on', async () => {
  const repo = new Repository();
  await repo.landed('echo x >> a.js');
  await repo.stopsPush();
  const [{ id }] = await repo.records('review');
  const isRead = (options) =>
    repo.ask(async ({ history, records }) => {
      await history.walkTo([repo.oid('HEAD')], options);
      return records.wasNeeded(id);
    });
  expect([await isRead(), await isRead({ cached: false })]).toEqual([false, true]);
});

test('a long run of commits costs no more calls of git than a short one', async () => {
  const calls = async (files) => {
    const repo = new Repository();
    repo.teammate('git switch -qc side; echo theirs >> a.js');
    for (const name of files) repo.commit(`echo 'x();' >> ${name}.js`);
    return repo.gitCalls(() => repo.stopsPush());
  };
  expect(await calls([...'cdefgcd'])).toEqual(await calls([...'cd']));
});

test('before any init and with no remote, what HEAD has is trusted, and afterwards the baseline', async () => {
  const repo = new Repository();
  repo.commit('git remote remove origin; echo x >> a.js');
  const baseline = '.git/review-gate/baseline.json';
  repo.write(baseline, JSON.stringify({ format: 2, commits: [repo.oid('HEAD~')] }));
  expect(await repo.stopsPush()).toEqual(['a.js']);
  repo.run(`rm ${baseline}`);
  expect(await repo.stopsPush()).toEqual([]);
  repo.run('mkdir .git/review-gate/bin');
  expect(await repo.stopsPush()).toContain('b.js');
  repo.run('rmdir .git/review-gate/bin; git update-ref refs/remotes/origin/main HEAD~');
  expect(await repo.stopsPush()).toEqual(['a.js']);
});

test('what a remote says that it holds is trusted', async () => {
  const repo = new Repository();
  repo.commit('echo x >> a.js');
  const { refused } = await repo.ask((session) => {
    session.trust.add([repo.oid('HEAD')]);
    return decidePush(session, repo.oid('HEAD'));
  });
  expect(refused).toEqual([]);
});
