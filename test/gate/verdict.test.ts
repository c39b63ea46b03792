import { describe, expect, test } from 'vitest';
import { toGitPath } from '../../src/gate/change.js';
import { trustedCommitsIn, withoutCommits } from '../../src/gate/evidence.js';
import { isSatisfied, judge } from '../../src/gate/verdict.js';
import { change, derived, evidence, file, finding, review, rules, step, version } from './build.js';

const stateOf = (records, subject = change('a', 'b'), overrides = {}) =>
  judge(subject, evidence(records), { ...rules, ...overrides }).state;

test.each([
  ['no review', [], 'unreviewed'],
  ['its review', [review('a', 'b')], 'covered'],
  ['a chain of reviews', [review('a', 'x'), review('x', 'y'), review('y', 'b')], 'covered'],
  ['a chain with a gap', [review('a', 'x'), review('y', 'b')], 'unreviewed'],
  [
    'a chain that goes round in a circle',
    [review('x', 'b'), review('y', 'x'), review('x', 'y')],
    'unreviewed',
  ],
  ['a review of the opposite change', [review('b', 'a')], 'unreviewed'],
  ['a review of another path', [review('a', 'b', { path: 'g.js' })], 'unreviewed'],
  ['a review of another mode', [review('a', '100755:b')], 'unreviewed'],
  ['a trusted step', [derived(step('a', 'b', { by: 'trusted' }))], 'covered'],
])('a change with %s is %s', (_, records, state) => {
  expect(stateOf(records)).toBe(state);
});

test('a verdict holds the route, with who vouches for each step', () => {
  const records = [review('a', 'x', { source: 'approve', reviewer: 'someone' }), review('x', 'b')];
  expect(judge(change('a', 'b'), evidence(records), rules)).toEqual({
    state: 'covered',
    findings: [],
    route: [
      step('a', 'x', { by: 'person', reviewers: ['someone'] }),
      step('x', 'b', { reviewers: ['model'], coveredBy: ['model'] }),
    ],
  });
});

test('an exempt change is exempt, whatever was found in it', () => {
  const found = review('a', 'b', {
    path: 'f.md',
    findings: [{ ...finding('F', 'b'), holds: [file('b', 'f.md')] }],
  });
  expect(judge(change('a', 'b', 'f.md'), evidence([found]), rules)).toEqual({
    state: 'exempt',
    findings: [],
  });
});

test('going back to the start is covered, unless that leaves a conflict as it was', () => {
  const found = review('x', 'a', { findings: [finding('F', 'a')] });
  expect(judge(change('a', 'a'), evidence([found]), rules)).toEqual({
    state: 'covered',
    findings: [],
    route: [],
  });
  expect(stateOf([], { ...change('a', 'a'), conflicted: true })).toBe('unreviewed');
  expect(stateOf([review('a', 'a')], { ...change('a', 'a'), conflicted: true })).toBe('covered');
});

test.each([
  ['exempt', true],
  ['covered', true],
  ['unreviewed', false],
  ['below-floor', false],
  ['findings', false],
  ['needs-approval', false],
] as const)('%s satisfies the gate: %s', (state, satisfies) => {
  expect(isSatisfied({ state })).toBe(satisfies);
});

describe('findings', () => {
  const faulty = review('a', 'b', { findings: [finding('F', 'b')] });
  const resolving = (at: string) =>
    review('p', 'q', { path: 'other.js', resolved: [{ id: 'F', at: [file(at)] }] });
  const replay = derived(step('c', 'd', { replayOf: file('b') }));

  test.each([
    ['blocker', 'major', 'findings'],
    ['major', 'major', 'findings'],
    ['minor', 'major', 'covered'],
    ['major', 'blocker', 'covered'],
    ['nit', 'nit', 'findings'],
  ])('a %s under blockOn %s leaves the change %s', (severity, blockOn, state) => {
    expect(
      stateOf([review('a', 'b', { findings: [finding('F', 'b', severity)] })], undefined, { blockOn }),
    ).toBe(state);
  });

  test('one that blocks is enough, and they are listed once each, the worst first', () => {
    const findings = [finding('N', 'b', 'nit'), finding('B', 'b', 'blocker'), finding('M', 'b', 'minor')];
    const verdict = judge(
      change('a', 'b'),
      evidence([review('a', 'b', { findings }), review('a', 'b', { findings })]),
      rules,
    );
    expect([verdict.state, ...verdict.findings.map(({ id }) => id)]).toEqual(['findings', 'B', 'M', 'N']);
  });

  test('a later clean review of the same version does not erase one', () => {
    expect(stateOf([faulty, review('a', 'b')])).toBe('findings');
  });

  test('one is resolved only for the versions named', () => {
    expect(stateOf([faulty, resolving('b')])).toBe('covered');
    expect(stateOf([faulty, resolving('c')])).toBe('findings');
  });

  test('one on a version along the way awaits the end, until it is resolved on the way', () => {
    const route = [faulty, review('b', 'c'), review('c', 'd')];
    expect(judge(change('a', 'd'), evidence(route), rules)).toMatchObject({
      state: 'unreviewed',
      awaiting: [{ id: 'F' }],
    });
    expect(stateOf([...route, resolving('c')], change('a', 'd'))).toBe('covered');
    expect(stateOf([...route, resolving('d')], change('a', 'd'))).toBe('covered');
    expect(stateOf(route, change('b', 'd'))).toBe('covered');
    expect(stateOf(route, change('a', 'd'), { blockOn: 'blocker' })).toBe('covered');
  });

  test('one on a version that leads to the end from elsewhere does not', () => {
    expect(stateOf([faulty, review('b', 'c'), review('x', 'c')], change('x', 'c'))).toBe('covered');
  });

  test('a closed one holds nothing', () => {
    expect(judge(change('a', 'b'), evidence([faulty], ['F']), rules).state).toBe('covered');
  });

  test('they follow a replay, until they are resolved at either end of it', () => {
    expect(stateOf([faulty, replay], change('c', 'd'))).toBe('findings');
    expect(stateOf([faulty, replay, resolving('b')], change('c', 'd'))).toBe('covered');
    expect(stateOf([faulty, replay, resolving('d')], change('c', 'd'))).toBe('covered');
  });

  test('replays that lead back to each other end', () => {
    expect(
      stateOf([faulty, replay, derived(step('a', 'b', { replayOf: file('d') }))], change('c', 'd')),
    ).toBe('findings');
  });
});

describe('the floor of passes', () => {
  const withNit = (before: string, passes: number) =>
    review(before, 'b', { passes, findings: [finding('N', 'b', 'nit')] });

  test.each([
    ['one pass with a finding', [withNit('a', 1)], 'below-floor'],
    ['enough passes', [withNit('a', 1), withNit('a', 2)], 'covered'],
    ['enough passes, in the other order', [withNit('a', 2), withNit('a', 1)], 'covered'],
    ['a pass with no findings', [withNit('a', 1), review('a', 'b')], 'covered'],
    [
      'a clean pass, and then an edit with a finding',
      [review('a', 'x'), review('x', 'y'), withNit('y', 1)],
      'below-floor',
    ],
    ['enough passes of another change', [withNit('a', 1), withNit('z', 2)], 'below-floor'],
  ])('%s: %s', (_, records, state) => {
    expect(stateOf(records, undefined, { passes: 2 })).toBe(state);
  });
});

test('an exact match admits reviews and no replays', () => {
  const replay = derived(step('a', 'b', { kind: 'replay' }));
  expect(stateOf([replay])).toBe('covered');
  expect(stateOf([replay], undefined, { match: 'exact' })).toBe('unreviewed');
  expect(stateOf([review('a', 'b')], undefined, { match: 'exact' })).toBe('covered');
});

test.each(['.review-gate.json', 'signers'])('only a person covers %s', (path) => {
  const state = (records) => stateOf(records, change('a', 'b', path), { signers: toGitPath('signers') });
  expect(state([review('a', 'b', { path })])).toBe('needs-approval');
  expect(state([review('a', 'x', { path }), review('x', 'b', { path, source: 'approve' })])).toBe(
    'needs-approval',
  );
  expect(state([review('a', 'b', { path, source: 'approve' })])).toBe('covered');
});

test('the policy that init stored needs no approval, and no other file gains by it', () => {
  const stored = { ...rules, storedPolicy: version('b') };
  expect(judge(change('a', 'b', '.review-gate.json'), evidence([]), stored)).toEqual({
    state: 'covered',
    findings: [],
  });
  expect(stateOf([], change('a', 'c', '.review-gate.json'), stored)).toBe('needs-approval');
  expect(stateOf([], change('a', 'b'), stored)).toBe('unreviewed');
});

test('a step is void once any trusted commit under it is', () => {
  const known = evidence([
    derived(step('a', 'x', { commits: ['one', 'two'] }), step('a', 'y', { commits: ['two'] })),
    review('x', 'b'),
  ]);
  expect(trustedCommitsIn(known)).toEqual(['one', 'two']);
  expect(judge(change('a', 'b'), withoutCommits(known, new Set(['one'])), rules).state).toBe('unreviewed');
  expect(judge(change('a', 'b'), withoutCommits(known, new Set(['three'])), rules).state).toBe('covered');
});
