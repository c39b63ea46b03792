import { expect, test, vi } from 'vitest';
import { decidePush } from '../../src/check/decide.js';
import { currentBase } from '../../src/check/work.js';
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

const callsOf = async (repo, name, work) => (await repo.gitCalls(work)).filter((one) => one === name).length;
const debtAtHead = (repo) => repo.ask(async (session) => (await currentBase(session)).debt.changes());
const kept = (repo) =>
  JSON.parse(repo.run('tail -qn +2 .git/review-gate/cache/*/history')).commits.map(([oid]) => oid);

test('debt that was kept is worked out again once a record may have moved its start', async () => {
  const repo = new Repository();
  await repo.landed('echo x >> b.js');
  repo.commit('echo x >> a.js');
  const middle = repo.file('a.js').version;
  repo.commit('echo y >> a.js');
  await debtAtHead(repo);
  expect(await callsOf(repo, 'rev-list', () => debtAtHead(repo))).toBe(0);
  await repo.look({ scope: { kind: 'commit', revision: 'HEAD~' } });
  expect(await debtAtHead(repo)).toMatchObject([{ before: middle }]);
});

test('a record that comes during a walk voids what the walk keeps', async () => {
  const repo = new Repository();
  await repo.landed('echo x >> a.js');
  repo.commit('echo x >> README.md');
  repo.run('mv .git/review-gate/records ../records');
  await repo.ask(async (session) => {
    const { loader } = session;
    const evidenceFor = loader.evidenceFor.bind(loader);
    loader.evidenceFor = (changes) => {
      const evidence = evidenceFor(changes);
      repo.run('cp -r ../records .git/review-gate');
      return evidence;
    };
    expect((await currentBase(session)).debt.size).toBe(1);
  });
  expect(await debtAtHead(repo)).toEqual([]);
});

test('a new commit costs one listing and one check of its edge, and few states are kept', async () => {
  const repo = new Repository();
  repo.publish('echo x >> README.md');
  repo.run('for n in $(seq 45); do echo $n >> README.md; git commit -qam $n; done');
  expect(await callsOf(repo, 'rev-list', () => debtAtHead(repo))).toBe(1);
  expect(kept(repo)).toEqual(['HEAD', 'HEAD~', 'HEAD~2'].map((name) => repo.oid(name)));
  repo.commit('echo x >> README.md');
  repo.commit('echo x >> README.md');
  expect(await callsOf(repo, 'rev-list', () => debtAtHead(repo))).toBe(1);
  repo.commit('git switch -qc fresh origin/main~; echo x >> README.md');
  expect(await callsOf(repo, 'rev-list', () => debtAtHead(repo))).toBe(2);
  await repo.ask(({ history }) => history.walkTo(repo.run('git rev-list main').split('\n')));
  expect(kept(repo)).toHaveLength(32);
});

test('a walk reads only the commits that it has not judged, and keeps nothing if told so', async () => {
  const repo = new Repository();
  repo.commit('echo x >> a.js');
  repo.commit('echo x >> b.js');
  await repo.ask(async ({ history, loader }) => {
    const [first, second] = [repo.oid('HEAD~'), repo.oid('HEAD')];
    await history.walkTo([first], { cached: false });
    const asked = vi.spyOn(loader, 'evidenceFor');
    await history.walkTo([first, second]);
    expect(pathsOf(asked.mock.calls.flat(2).map((change) => ({ change })))).toEqual(['b.js']);
  });
  expect(repo.run('find .git/review-gate/cache -name history')).toBe('');
});

test('a file that is owed already gets no closer look until the tip', async () => {
  const repo = new Repository();
  repo.publish('echo {} > package.json');
  repo.commit('echo 1 >> package.json');
  repo.run(
    'git switch -qc side; git commit -q --allow-empty -m x; git switch -q main; git merge -q --no-ff --no-edit side',
  );
  for (const line of [2, 3]) repo.commit(`echo ${line} >> package.json`);
  await repo.ask(async (session) => {
    const looks = vi.spyOn(session.trust, 'outside');
    await session.history.walkTo([repo.oid('HEAD~2')]);
    const earlier = looks.mock.calls.length;
    await currentBase(session);
    expect([earlier > 0, looks.mock.calls.length]).toEqual([true, earlier]);
  });
});

test('each commit of a run is replayed on its own, so that what follows them is all that is owed', async () => {
  const repo = new Repository();
  for (const line of [10, 20]) await repo.landed(`sed -i ${line}s/.*/mine/ a.js`);
  repo.teammate('sed -i 1s/.*/top/ a.js');
  repo.run('git rebase -q origin/main');
  const before = repo.file('a.js').version;
  repo.commit('echo owed >> a.js');
  expect(await debtAtHead(repo)).toMatchObject([{ before }]);
});

test('a base knows the trusted commits under all of its parents, and whether any had debt', async () => {
  const repo = new Repository();
  repo.publish('git switch -qc side; echo x >> b.js');
  repo.publish('git switch -q main; echo x >> README.md');
  repo.commit('echo x >> a.js');
  const [main, side] = [repo.oid('origin/main'), repo.oid('side')];
  const baseOf = (...parents) => repo.ask(({ history }) => history.baseOf(parents));
  expect(await baseOf(repo.oid('HEAD'), side)).toMatchObject({ upstream: [main, side], hadDebt: true });
  expect(await baseOf()).toMatchObject({ upstream: [], hadDebt: false, conflicted: [] });
});

test('a merge with no debt and no rename costs one merge and a comparison with each side', async () => {
  const repo = new Repository();
  repo.publish('seq 9 > notes.md; seq 9 > gone.js');
  repo.publish('git switch -qc side; sed -i 1s/.*/top/ a.js notes.md; echo x > new.js');
  repo.publish('git switch -q main; echo x | tee -a a.js >> notes.md');
  const parents = [repo.oid('main'), repo.oid('side')];
  const calls = await repo.gitCalls(() => repo.ask(({ history }) => history.baseOf(parents)));
  expect(calls.filter((name) => /^(merge|diff)/.test(name))).toEqual([
    'diff-tree',
    'diff-tree',
    'merge-tree',
  ]);
});
