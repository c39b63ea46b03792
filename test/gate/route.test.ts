import { expect, test } from 'vitest';
import { inBoth } from '../../src/gate/evidence.js';
import { provenStep } from '../../src/gate/proofs/proof.js';
import { passesOf, summarize } from '../../src/gate/route.js';
import { basisOf, judge, routeOf, routesIn, seenBy } from '../../src/gate/verdict.js';
import { change, derived, evidence, review, rules, step, version } from './build.js';

const model = (...coveredBy: string[]) => step('a', 'b', { coveredBy, passes: 1 });
const person = (rest = {}) => step('a', 'b', { by: 'person', ...rest });
const proof = (name: string) => provenStep(name, 'f.js', version('a'), version('b'));

test.each([
  ['those who saw each step', [model('x', 'y'), model('y', 'z'), person()], ['y']],
  ['nobody, where a model is not named', [step('a', 'b')], []],
  ['everyone, with no model in it', [person()], undefined],
  ['those whose work a person built on', [person({ coveredBy: ['x'] }), person()], ['x']],
])('a route is covered by %s', (_, route, coveredBy) => {
  expect(summarize(route).coveredBy).toEqual(coveredBy);
});

test('a route keeps its signers, and a proof is no review and no pass', () => {
  expect(summarize([person({ signers: ['ann'] }), person()]).signers).toEqual(['ann']);
  expect(proof('format')).toMatchObject({ kind: 'proof', passes: 'enough' });
  expect(summarize([proof('format')])).toEqual({
    by: 'proof',
    reviewers: [],
    passes: 'enough',
    proofs: ['format'],
    commits: [],
  });
  expect(passesOf([model(), proof('format')])).toBe(1);
  expect(basisOf({ route: [proof('version'), proof('format'), proof('part')] })).toBe('part');
});

test('two lists of reviewers have those in both, and no list has everyone', () => {
  expect([inBoth(['x', 'y'], ['y']), inBoth(undefined, ['y'])]).toEqual([['y'], ['y']]);
});

test('a verdict has a route for each named reviewer that has one, and is seen by those on them', () => {
  const [one, other] = [[model('x')], [model('x', 'y')]];
  const named = { named: [{ route: one }, {}, { route: other }] };
  expect([routesIn(named), routesIn({ route: one }), routesIn({})]).toEqual([[one, other], [one], []]);
  expect(seenBy(named)).toEqual(['x', 'y']);
  expect(seenBy({ named: [{ route: one }, { route: [person()] }] })).toBeUndefined();
});

const stateOf = (known, overrides = {}) => judge(change('a', 'b'), known, { ...rules, ...overrides }).state;

test("a receipt's steps count only where receipts do, and its review gives none", () => {
  const signed = evidence([derived(step('a', 'b', { signers: ['ann'] }))]);
  expect([stateOf(signed), stateOf({ ...signed, countsReceipts: true })]).toEqual(['unreviewed', 'covered']);
  expect(stateOf(evidence([review('a', 'b', { receipt: {} })]))).toBe('unreviewed');
  expect(routeOf(change('a', 'b'), evidence([review('a', 'b')]), rules)).toHaveLength(1);
});

test.each([{ isAboutApprovals: true }, { reviewerFiles: ['f.js'] }])(
  'under %j, only a person alone covers a file',
  (overrides) => {
    const steps = [step('a', 'b'), person({ coveredBy: [] }), proof('format'), person()];
    expect(steps.map((one) => stateOf(evidence([derived(one)]), overrides))).toEqual([
      'needs-approval',
      'needs-approval',
      'needs-approval',
      'covered',
    ]);
  },
);

test("an outside review is no named reviewer's, and a verdict says who is owed only where rules name any", () => {
  const outside = evidence([review('a', 'b', { source: 'tool' })]);
  expect(routeOf(change('a', 'b'), outside, rules)).toMatchObject([{ coveredBy: [] }]);
  const named = { ...rules, byPath: [{ paths: ['f.js'], reviewers: ['model'] }] };
  expect(judge(change('a', 'b'), evidence([review('a', 'b')]), named).owedBy).toEqual([]);
});
