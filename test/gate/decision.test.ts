import { expect, test } from 'vitest';
import {
  asInexact,
  asPart,
  decideFile,
  decideOnFindings,
  findingsOf,
  mayBePart,
  needsReviewer,
  stateOf,
  stoppingCommit,
  unsatisfied,
  withWayOut,
} from '../../src/gate/decision.js';
import { holdsNoWork } from '../../src/gate/push.js';
import { basisOf } from '../../src/gate/verdict.js';
import { change, finding, rules, step, version } from './build.js';

const judged = (before: string, after: string, state?: string, rest = {}) =>
  state && { change: change(before, after), verdict: { state, findings: [], ...rest } };
const file = (state: string, rest = {}, flags = {}) => ({
  ...decideFile({ own: judged('b', 'c', state, rest) }, false),
  ...flags,
});
const route = [step('b', 'c')];

test.each([
  ['covered', undefined, undefined, 'b covered', true, false],
  ['unreviewed', undefined, undefined, 'b unreviewed', false, false],
  ['covered', 'unreviewed', 'unreviewed', 'a unreviewed', true, true],
  ['unreviewed', 'unreviewed', 'unreviewed', 'a unreviewed', false, true],
  ['unreviewed', 'unreviewed', 'covered', 'a covered', true, true],
  ['unreviewed', 'covered', 'covered', 'a covered', true, false],
  ['unreviewed', 'covered', 'unreviewed', 'b unreviewed', false, false],
  ['covered', 'covered', 'covered', 'b covered', true, false],
  ['covered', 'covered', 'unreviewed', 'b covered', true, false],
])(
  'a change that is %s, over debt that is %s, and %s with it',
  (own, owed, net, outcome, mayCommit, isDebt) => {
    const verdicts = { own: judged('b', 'c', own), owed: judged('a', 'b', owed), net: judged('a', 'c', net) };
    const [before, state] = outcome.split(' ');
    expect(decideFile(verdicts, true)).toEqual({
      ...judged(before, 'c', state),
      committed: version('b'),
      isPending: true,
      isUntracked: true,
      isDebt,
      mayCommit,
    });
  },
);

test('debt alone stops no commit, and once settled is not listed', () => {
  expect(decideFile({ owed: judged('a', 'b', 'unreviewed') }, false)).toMatchObject({
    committed: version('b'),
    isPending: false,
    isDebt: true,
    mayCommit: true,
  });
  expect(decideFile({ owed: judged('a', 'b', 'covered') }, false)).toBeUndefined();
});

test.each([
  ['reviewed work', file('covered', { route }), 'unreviewed'],
  [
    'approved work',
    file('covered', { route: [...route, step('c', 'd', { by: 'person' })] }),
    'needs-approval',
  ],
  ['reviewed work over debt', file('unreviewed', {}, { isDebt: true, mayCommit: true }), 'unreviewed'],
])('with no exact match, %s is refused', (_, subject, state) => {
  expect(asInexact(subject)).toMatchObject({
    verdict: { state, findings: [] },
    mayCommit: false,
    isInexact: true,
  });
});

test.each([
  ['exempt work', file('exempt')],
  ['work with findings', file('findings', { route })],
  ['debt', file('covered', { route }, { isPending: false })],
])('an exact match is not asked of %s', (_, subject) => {
  expect(asInexact(subject)).toBe(subject);
});

test('the way out names each finding once, and hands a withheld file to a person', () => {
  const [held, awaiting, followed] = ['H', 'A', 'F'].map((id) => finding(id, 'c'));
  const subject = file('unreviewed', { findings: [held, finding('other', 'c')], awaiting: [awaiting] });
  expect(withWayOut(subject, undefined, [held, followed]).verdict).toMatchObject({
    state: 'unreviewed',
    awaiting: [awaiting, followed],
  });
  expect(withWayOut(file('unreviewed'), 'secret', [])).toMatchObject({
    verdict: { state: 'needs-approval', awaiting: [] },
    withheld: 'secret',
    mayCommit: false,
  });
  expect(findingsOf([subject, file('covered')]).map(({ id }) => id)).toEqual(['H', 'other', 'A']);
});

test.each([
  ['has no route', file('unreviewed'), {}, true],
  ['has a nit', file('unreviewed', { findings: [finding('N', 'c', 'nit')] }), {}, true],
  [
    'awaits a finding',
    file('unreviewed', { findings: [finding('N', 'c', 'nit')], awaiting: [finding('F', 'c')] }),
    {},
    false,
  ],
  ['is exempt', file('exempt'), {}, false],
  ['needs another pass', file('below-floor', { route }), {}, false],
  ['is a conflict', file('unreviewed', {}, { change: { ...change('b', 'c'), conflicted: true } }), {}, false],
  ['has to match exactly', file('unreviewed'), { match: 'exact' }, false],
  ['needs a person', file('needs-approval'), { signers: 'f.js' }, false],
])('a file that %s may be a part: %$', (_, subject, overrides, may) => {
  expect(mayBePart(subject, { ...rules, ...overrides })).toBe(may);
});

test('a part lets a commit in under its own name', () => {
  const part = asPart(file('needs-approval', {}, { withheld: 'secret' }));
  expect([basisOf(part.verdict), part.withheld, stoppingCommit([part]), unsatisfied([part])]).toEqual([
    'part',
    undefined,
    [],
    [],
  ]);
});

const proof = (name: string) => step('a', 'b', { by: 'proof', proofs: [name] });
test.each([
  [[step('a', 'b'), proof('format')], 'reviewed'],
  [[step('a', 'b', { by: 'person' })], 'reviewed'],
  [[step('a', 'b', { by: 'trusted' })], 'trusted'],
  [[proof('format'), proof('version')], 'version'],
  [undefined, 'trusted'],
])('only what someone saw is called reviewed: %$', (steps, basis) => {
  expect(basisOf({ state: 'covered', findings: [], route: steps })).toBe(basis);
});

test.each([
  [['exempt', 'covered'], 'satisfied', 0, 0],
  [['covered', 'unreviewed', 'below-floor', 'needs-approval'], 'unreviewed', 3, 2],
  [['unreviewed', 'findings'], 'findings', 2, 1],
])('files that are %j are %s together', (states, state, refused, forReviewer) => {
  const files = states.map((one) => file(one));
  expect([stateOf(files), stoppingCommit(files).length, files.filter(needsReviewer).length]).toEqual([
    state,
    refused,
    forReviewer,
  ]);
});

test('only notes and receipts hold no work', () => {
  const refs = ['refs/notes/commits', 'refs/review-gate/v1/x', 'refs/heads/refs/notes/x', 'refs/tags/v1'];
  expect(refs.map(holdsNoWork)).toEqual([true, true, false, false]);
});

test('a change that needs no review is held by a blocking finding, under the rules of its file', () => {
  const [nit, major] = [finding('nit', 'b', 'nit'), finding('major', 'b')];
  const strict = { ...rules, byPath: [{ paths: ['f.js'], blockOn: 'nit', reviewers: [] }] };
  expect(decideOnFindings(change('a', 'b'), [nit], rules)).toBeUndefined();
  expect(decideOnFindings(change('a', 'b'), [nit, major], rules)).toMatchObject({
    verdict: { state: 'findings', findings: [major, nit] },
    isUntracked: false,
    mayCommit: false,
  });
  expect(decideOnFindings(change('a', 'b'), [nit], strict)).toMatchObject({ mayCommit: false });
});

test('what is inexact needs a person if a person had the last word on it', () => {
  const steps = [step('a', 'b'), step('b', 'c'), step('c', 'd', { by: 'person' })];
  expect(asInexact(file('covered', { route: steps })).verdict.state).toBe('needs-approval');
});

test('a finding that is met twice holds the files of both', () => {
  const on = (...alsoOn: string[][]) =>
    findingsOf(
      alsoOn.map((paths) => judged('a', 'b', 'findings', { findings: [{ id: 'F', alsoOn: paths }] })),
    );
  expect(on(['a', 'b'], undefined, ['b', 'c'])).toEqual([{ id: 'F', alsoOn: ['a', 'b', 'c'] }]);
});

test('a covered change with no debt under it is judged by itself, not net', () => {
  const [own, net] = [judged('b', 'c', 'covered'), judged('a', 'c', 'unreviewed')];
  expect(decideFile({ own, net }, false).change).toEqual(own.change);
  expect(decideFile({ own }, false)).toMatchObject({ change: own.change, isDebt: false });
});
