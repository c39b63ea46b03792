import { expect, test } from 'vitest';
import { assess } from '../../src/check/assess.js';
import { prepareFileDiffs } from '../../src/review/prepare.js';
import { hasChangedSince, recordReview } from '../../src/review/record.js';
import { blocker, Repository } from './repository.js';

const lastReview = async (repo) => (await repo.records('review')).at(-1);
const isKept = (repo, { version }) =>
  repo.exists(`.git/review-gate/objects/${version.slice(7, 9)}/${version.slice(9)}`);

/** Records what `result` makes of the diffs of all files. */
function record(repo, result, audience = 'model') {
  return repo.ask(async (session) => {
    const assessment = await assess(session);
    const fileDiffs = await prepareFileDiffs(session, assessment, assessment.items, audience);
    const about = { reviewer: 'model', source: 'review', round: '1' };
    const empty = { fileDiffs, unshownFiles: [], raised: [], resolved: [], about };
    await recordReview(session, assessment, { ...empty, ...result(fileDiffs) });
  });
}

const raisedOn = (path, holds) => [{ id: 'F-1', severity: 'major', title: 'New', detail: '', path, holds }];
const heldBy = async (repo) =>
  (await lastReview(repo)).findings.find(({ id }) => id === 'F-1').holds.map(({ path }) => path);

test('a later round starts from the debt, the commit and the last review, and says who saw those', async () => {
  const repo = new Repository();
  const first = repo.file('a.js').version;
  repo.commit('echo owed >> a.js');
  const committed = repo.file('a.js').version;
  repo.run('echo one >> a.js');
  await repo.look({ by: 'codex' });
  const reviewed = repo.file('a.js').version;
  expect((await lastReview(repo)).changes).toEqual([
    { path: 'a.js', starts: [first, committed], after: reviewed, passes: 1 },
  ]);
  repo.run('echo two >> a.js');
  await repo.look();
  expect((await lastReview(repo)).changes).toMatchObject([{ passes: 2 }]);
  const [{ starts, buildsOn }] = (await lastReview(repo)).changes;
  expect(starts).toContain(reviewed);
  expect(buildsOn).toEqual(
    Object.fromEntries(starts.filter((one) => one !== reviewed).map((one) => [one, ['codex']])),
  );
});

test('a review of debt alone starts only where the debt does', async () => {
  const repo = new Repository();
  const first = repo.file('a.js').version;
  repo.commit('echo owed >> a.js');
  await repo.look();
  expect((await lastReview(repo)).changes).toMatchObject([{ starts: [first] }]);
});

test('a rename is recorded as its two halves', async () => {
  const repo = new Repository();
  const from = repo.file('a.js');
  repo.run('mv a.js z.js');
  await repo.look();
  expect((await lastReview(repo)).changes).toEqual([
    { path: 'z.js', starts: ['absent'], after: from.version, passes: 1, renamedFrom: from },
    { path: 'a.js', starts: [from.version], after: 'absent', passes: 1 },
  ]);
});

test('a review that starts after a proof covers only the rest', async () => {
  const repo = new Repository();
  repo.run('echo x >> a.js');
  const from = { path: 'a.js', version: '100644:1' };
  await record(repo, ([diff]) => ({ fileDiffs: [{ ...diff, from, proofs: ['format'] }] }));
  expect((await lastReview(repo)).changes).toEqual([
    { path: 'a.js', starts: ['100644:1'], after: repo.file('a.js').version, passes: 1 },
  ]);
});

test('what was shown is kept, but no secret and no binary', async () => {
  const repo = new Repository();
  const before = repo.file('a.js');
  repo.write('logo.bin', Buffer.alloc(100, 1));
  repo.run('echo x >> a.js; echo K=1 > .env; git add .env');
  await record(repo, () => ({}), 'person');
  const files = [before, ...['a.js', '.env', 'logo.bin'].map((name) => repo.file(name))];
  expect(files.map((file) => isKept(repo, file))).toEqual([true, true, false, false]);
});

test('the whole work is noted only while a finding blocks', async () => {
  const repo = new Repository();
  const nit = { ...blocker(), severity: 'nit' };
  repo.run('echo x >> a.js; echo x >> README.md');
  await repo.look({ raises: [nit] });
  expect((await lastReview(repo)).work).toBeUndefined();
  await repo.look({ raises: [blocker()], again: true, paths: ['a.js'] });
  expect((await lastReview(repo)).work).toMatchObject({
    tree: repo.oid('HEAD^{tree}'),
    upstream: [repo.oid('HEAD')],
    changes: [{ path: 'README.md' }, { path: 'a.js' }],
  });
});

test('a finding also holds the file that it names, if that was not shown or has a new name', async () => {
  const repo = new Repository();
  repo.run('mv a.js z.js; echo x >> b.js; echo x >> src/c.js');
  const shown = [repo.file('b.js')];
  await record(repo, ([diff]) => ({ fileDiffs: [diff], raised: raisedOn('src/c.js', shown) }));
  expect(await heldBy(repo)).toEqual(['src/c.js', 'b.js']);
  await record(repo, () => ({ raised: raisedOn('a.js', shown).map((one) => ({ ...one, title: 'Other' })) }));
  expect((await lastReview(repo)).findings.at(-1).holds.map(({ path }) => path)).toEqual([
    'z.js',
    'a.js',
    'b.js',
  ]);
});

test.each([
  ['README.md', ['README.md', 'a.js', 'b.js']],
  ['src/c.js', ['src/c.js']],
])('with a possible fix in README.md, a finding on %s holds %j', async (path, held) => {
  const repo = new Repository();
  repo.run('echo FAULT >> a.js; echo FAULT >> b.js');
  await repo.look({ raises: [blocker(), blocker('b.js')] });
  repo.run('echo fix >> README.md; echo x >> src/c.js');
  await record(repo, ([readme, a, b, c]) => ({
    fileDiffs: [{ ...readme, isContext: true }, a, c],
    unshownFiles: [b.item],
    raised: raisedOn(path, [repo.file(path)]),
  }));
  expect(await heldBy(repo)).toEqual(held);
  const { changes, findings } = await lastReview(repo);
  expect(changes.map((change) => change.path)).toEqual(['a.js', 'src/c.js']);
  expect(findings).toHaveLength(3);
});

test('a finding that names no file holds all that was shown, round after round', async () => {
  const repo = new Repository();
  repo.run('echo x >> a.js; echo x >> b.js');
  await repo.look({ raises: [{ ...blocker(), file: undefined }] });
  repo.run('echo y >> a.js; echo y >> b.js');
  await repo.look();
  expect(await repo.states()).toEqual(['findings a.js', 'findings b.js']);
});

test.each([
  ['its raiser', { by: 'codex' }, 'reviewed'],
  ['a person', { about: { source: 'approve' } }, 'reviewed'],
  ['another reviewer', { by: 'claude' }, 'findings'],
  ['a tool that has its name', { by: 'codex', about: { source: 'tool' } }, 'findings'],
])("a named reviewer's finding that is resolved by %s leaves the file: %s", async (_, who, state) => {
  const repo = new Repository({ config: { rules: [{ paths: ['a.js'], reviewers: ['codex'] }] } });
  repo.run('echo FAULT >> a.js');
  await repo.look({ by: 'codex', raises: [blocker()] });
  await repo.look({ by: 'claude', again: true });
  await repo.look({ ...who, again: true, resolves: true });
  expect(await repo.states()).toEqual([`${state} a.js`]);
});

test("a mild finding blocks under the rule of a file that it holds, by that file's former name too", async () => {
  const repo = new Repository({ config: { rules: [{ paths: ['a.js'], blockOn: 'nit' }] } });
  repo.run('mv a.js z.js; echo x >> z.js');
  await repo.look({ raises: [{ ...blocker('z.js'), severity: 'nit' }] });
  expect((await lastReview(repo)).findings).toMatchObject([{ alsoOn: ['a.js'] }]);
});

test('of a large change, a finding is tied to the lines around its own', async () => {
  const repo = new Repository();
  repo.run('seq 1000 2000 >> a.js');
  await repo.look({ raises: [blocker('a.js', 1021)] });
  repo.run('git checkout -q a.js; sed -i "3a 1000" a.js');
  expect((await repo.look()).open).toEqual([]);
  repo.run('sed -i s/1000/2000/ a.js');
  expect((await repo.look()).open).toEqual(['Fault']);
});

test('a fix that comes with a rename notes what it took out, of that finding alone', async () => {
  const repo = new Repository();
  repo.run('echo FAULT >> a.js');
  await repo.look({ raises: [blocker()] });
  repo.run('sed s/FAULT/fixed/ a.js > z.js; rm a.js');
  await repo.look({ resolves: true });
  const [raised, fixed] = await repo.records('review');
  expect(fixed.resolved).toMatchObject([{ left: raised.findings[0].holds[0].footprint.made }]);
});

test('work has changed since a finding only if its round was not about it', async () => {
  const repo = new Repository();
  repo.run('echo FAULT >> a.js; echo x >> b.js');
  await repo.look({ paths: ['a.js'], raises: [blocker()], about: { askedAbout: [repo.file('b.js')] } });
  const [{ id }] = (await lastReview(repo)).findings;
  const hasChanged = () =>
    repo.ask(async (session) => {
      const assessment = await assess(session);
      return hasChangedSince(
        session,
        id,
        await prepareFileDiffs(session, assessment, assessment.items, 'model'),
      );
    });
  expect(await hasChanged()).toBe(false);
  repo.run('echo y >> b.js');
  expect(await hasChanged()).toBe(true);

  const later = { ...(await lastReview(repo)), id: undefined, askedAbout: [repo.file('b.js')] };
  await repo.ask(async ({ records }) => records.add(later));
  expect(await hasChanged()).toBe(true);
  await repo.ask(async ({ records }) => records.add({ ...later, receipt: { ref: 'r', time: Date.now() } }));
  expect(await hasChanged()).toBe(false);
});

test('a fix notes what it took out of its own finding, and nothing of another on that file', async () => {
  const repo = new Repository();
  repo.run('sed -i 1s/.*/OTHER/ a.js');
  await repo.look({ raises: [{ ...blocker('a.js', 1), title: 'Other' }] });
  repo.run('git checkout -q a.js; echo FAULT >> a.js');
  await repo.look({ raises: [blocker()] });
  const [{ holds }] = (await lastReview(repo)).findings;
  repo.run('sed -i s/FAULT/fixed/ a.js');
  await repo.look({ resolves: true });
  expect((await lastReview(repo)).resolved).toMatchObject([{ left: holds[0].footprint.made }]);
});

test('a finding on a file that was not shown is tied to the change of that file', async () => {
  const repo = new Repository();
  repo.run('echo x >> a.js; echo x >> b.js');
  await record(repo, ([a]) => ({
    fileDiffs: [a],
    raised: raisedOn('b.js', [repo.file('a.js')]).map((one) => ({ ...one, line: 1 })),
  }));
  const [{ holds }] = (await lastReview(repo)).findings;
  expect(holds.map(({ footprint }) => footprint.made.length)).toEqual([3, 3]);
});
