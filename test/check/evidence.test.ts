import { expect, test, vi } from 'vitest';
import { evidenceOn, reachedFrom } from '../../src/check/evidence.js';
import { EvidenceLoader } from '../../src/check/evidence-loader.js';
import { currentBase } from '../../src/check/work.js';
import { keyOf } from '../../src/gate/change.js';
import { stateLayout } from '../../src/state/layout.js';
import { Records } from '../../src/state/records.js';
import { change, derived, file, finding, review, step } from '../gate/build.js';
import { Sandbox } from '../support/sandbox.js';
import { Repository } from './repository.js';

function loaderOf(history, countsReceipts?: boolean) {
  const records = new Records(stateLayout(new Sandbox().root), '');
  for (const record of history) records.add(record);
  return new EvidenceLoader(records, countsReceipts);
}

const short = (version) => version.replace('100644:', '');
const ends = (steps) => steps.map(({ from, to }) => `${short(from)}${short(to)}`);
const closure = (id) => ({ kind: 'closure', finding: { id, path: 'f.js' } });

test("evidence has each version back to the change's start, and those that were replayed", () => {
  const replay = derived(step('b', 'c', { replayOf: file('r') }), step('r', 'r', { replayOf: file('c') }));
  const loader = loaderOf([review('z', 'a'), review('a', 'b'), replay, review('x', 'y')]);
  const { facts, countsReceipts } = loader.evidenceFor([change('a', 'c')]);
  expect([[...facts.keys()], countsReceipts]).toEqual([[...'crba'].map((name) => keyOf(file(name))), false]);
});

test('what records say of a version is put together, and a closed finding is known as such', () => {
  const findings = [finding('open', 'b'), finding('closed', 'b')];
  const resolved = [{ id: 'fixed', at: [file('b'), file('other')] }];
  const loader = loaderOf([
    review('a', 'b', { findings }),
    review('z', 'c', { resolved }),
    closure('closed'),
  ]);
  const { facts, closed } = loader.evidenceAbout([file('b')]);
  expect([...facts.values()]).toMatchObject([
    { steps: [{ from: '100644:a' }], raised: [{ id: 'open' }, { id: 'closed' }], resolved: ['fixed'] },
  ]);
  expect(closed).toEqual(new Set(['closed']));
  expect(ends(loader.recentSteps('f.js'))).toEqual(['zc', 'ab']);
});

test('a trail is of an open finding on that very file, with what its own fixes have left', () => {
  const held = (id, path) => ({ id, holds: [{ ...file('b', path), footprint: { made: ['m', 'n'] } }] });
  const resolved = [
    { id: 'fixed', at: [], left: ['m'] },
    { id: 'unrelated', at: [], left: [] },
  ];
  const findings = [held('open'), held('fixed'), held('closed'), held('elsewhere', 'g.js')];
  const loader = loaderOf([
    review('a', 'b', { findings }),
    review('b', 'c', { resolved }),
    closure('closed'),
  ]);
  expect(loader.trailsOn('f.js').map(({ finding, left, isLocal }) => [finding.id, left, isLocal])).toEqual([
    ['open', undefined, true],
    ['fixed', ['m'], true],
  ]);
  expect(loader.evidenceFor([]).trailsOn('f.js')).toBe(loader.trailsOn('f.js'));
  expect(loader.trailsIn([derived()], 'f.js')).toEqual([]);
});

test.each([
  [false, ['td', 'ab']],
  [true, ['td', 'sb', 'ab']],
])(
  'recent steps leave out unrecorded replays and what is assumed, and receipts unless they count: %s',
  (counts, steps) => {
    const loader = loaderOf([review('a', 'b'), derived(step('s', 'b', { signers: ['ann'] }))], counts);
    loader.addDerived([step('t', 'd', { kind: 'trusted' }), step('r', 'b', { replayOf: file('x') })]);
    loader.assume([step('f', 'b')]);
    expect(ends(loader.recentSteps('f.js'))).toEqual(steps);
  },
);

test('a derived step is added once, and taken off the list when it is to be recorded', () => {
  const [recorded, one, other] = [step('a', 'b'), step('x', 'b'), step('b', 'c')];
  const loader = loaderOf([derived(step('z', 'b'), recorded)]);
  loader.addDerived([recorded, one, { ...one }, other]);
  expect(loader.derivedSteps('f.js')).toEqual([one, other]);
  expect([loader.takeDerived(recorded), loader.derivedSteps('f.js'), loader.derivedSteps('g.js')]).toEqual([
    [one],
    [other],
    [],
  ]);
  loader.assume([one, other]);
  expect([loader.assumedSteps('f.js'), loader.assumedSteps('g.js')]).toEqual([[one, other], []]);
});

const onBase = (work, repo = new Repository(), options = {}) =>
  repo.ask(async (session) => {
    const blob = (text) => `100644:${session.git.put('blob', Buffer.from(text))}`;
    return work(session, await currentBase(session), blob);
  }, options);

test('the versions that are reached are those with a route and a blob, the assumed and replayed ones first', () =>
  onBase(async (session, base, blob) => {
    const [start, ...others] = ['start', 'assumed', 'replayed', 'reviewed', 'apart'].map(blob);
    const [assumed, replayed, reviewed, apart] = others;
    session.loader.addDerived([
      ...[reviewed, 'absent', `100644:${'1'.repeat(40)}`].map((to) => step(start, to)),
      step(reviewed, start),
      step('x', apart),
      step(start, replayed, { replayOf: file('x') }),
    ]);
    session.loader.assume([step(start, assumed)]);
    const reached = async (version) =>
      (await reachedFrom(session, base, { path: 'f.js', version })).map(({ change }) => change.after);
    expect(await reached(start)).toEqual([assumed, replayed, reviewed, 'absent']);
    const judged = vi.spyOn(session.loader, 'evidenceFor');
    expect([await reached(apart), judged.mock.calls]).toEqual([[], []]);

    session.loader.addDerived([...'0123456789abc'].map((text) => step(apart, blob(text))));
    expect((await reached(apart)).length).toBeLessThan(13);
  }));

test('a step that rests on a commit of the parent is no evidence, and content is read only for a suspect', async () => {
  const repo = new Repository();
  await onBase(async (session, base) => {
    session.loader.addDerived([step('a', 'b', { commits: [repo.oid('HEAD')] }), step('z', 'b')]);
    const { facts, marks } = await evidenceOn(session, base, [change('a', 'b')]);
    expect([ends(facts.get(keyOf(file('b'))).steps), marks.size]).toEqual([['zb'], 0]);
    session.records.add(
      review('p', 'q', { path: 'g.js', findings: [{ id: 'F', holds: [file('q', 'g.js')] }] }),
    );
    session.loader.addDerived([step('absent', repo.file('a.js').version, { path: 'g.js' })]);
    const suspect = change('absent', repo.file('a.js').version, 'g.js');
    expect([...(await evidenceOn(session, base, [suspect])).marks.values()]).toMatchObject([
      { after: expect.any(Map) },
    ]);
  }, repo);
});

test.each([
  ['is in the base', 'own', [], true],
  ['was reviewed from the base', 'later', [['own', 'later']], true],
  ['was reviewed from what is upstream', 'later', [['first', 'later']], true],
  ['nobody has read', 'later', [], false],
])(
  'where trust is given, a rename counts if the version that it starts from %s: %#',
  async (_, origin, reviews, counts) => {
    const repo = new Repository();
    const versions = { first: repo.file('a.js').version, later: '100644:later' };
    const trusted = [repo.oid('HEAD')];
    await repo.landed('echo x >> a.js');
    versions.own = repo.file('a.js').version;
    const stepsFound = (options) =>
      onBase(
        async (session, base) => {
          session.loader.addDerived([
            step('absent', 'new', { renamedFrom: { path: 'a.js', version: versions[origin] } }),
            ...reviews.map(([from, to]) => step(versions[from], versions[to], { path: 'a.js' })),
          ]);
          const { facts } = await evidenceOn(session, base, [change('absent', 'new')]);
          return facts.get(keyOf(file('new'))).steps.length;
        },
        repo,
        options,
      );
    expect([await stepsFound({ trusted }), await stepsFound({})]).toEqual([Number(counts), 1]);
  },
);

test('renames that rest on each other rest on nothing', async () => {
  const repo = new Repository();
  const renamed = (path, from) => step('absent', 'x', { path, renamedFrom: file('x', from) });
  const { facts } = await onBase(
    (session, base) => {
      const edit = step('y', 'x', { renamedFrom: file('x', 'nowhere.js') });
      session.loader.addDerived([renamed('f.js', 'g.js'), renamed('g.js', 'f.js'), edit]);
      return evidenceOn(session, base, [change('absent', 'x')]);
    },
    repo,
    { trusted: [repo.oid('HEAD')] },
  );
  expect(ends(facts.get(keyOf(file('x'))).steps)).toEqual(['yx']);
});
