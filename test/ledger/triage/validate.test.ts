import fc from 'fast-check';
import { expect, test } from 'vitest';
import { validatePlan } from '../../../src/commands/ledger-library.js';
import { answer, openIds, validPlan } from './plans.js';

const check = (change) => validatePlan(answer(change), openIds);
const replacing = (values) => (plan) => Object.assign(plan, values);

test('a valid plan is accepted, multi-line text and escalations included', () => {
  expect(check(replacing({ escalations: 3 }))).toEqual({ plan: validPlan() });
});

test('an absent list is empty', () => {
  const { skip } = validPlan();
  const json = JSON.stringify({ workflow: 'deferred-sweep-triage', open_ids: ['DW-3'], skip, blocked: null });
  expect(validatePlan(json, ['DW-3']).plan).toEqual({
    already_resolved: [],
    blocked: [],
    skip,
    bundles: [],
    decisions: [],
  });
});

test.each([
  ['Sure! {}', 'the answer must be one JSON object, with nothing around it'],
  ['null', 'workflow must be "deferred-sweep-triage"'],
  [
    answer(replacing({ workflow: 'other', open_ids: [], skip: 1 })),
    'workflow must be "deferred-sweep-triage"',
  ],
  [
    answer(replacing({ open_ids: [...openIds.slice(1), 'DW-9'], skip: 1 })),
    'open_ids must be exactly the open entries: DW-1 is missing, "DW-9" is not open',
  ],
])('failure %# is reported alone', (json, error) => {
  expect(validatePlan(json, openIds)).toEqual({ errors: [error] });
});

test('all other errors are collected', () => {
  const { errors } = check(
    replacing({
      already_resolved: [{ id: 'DW-1', evidence: ' \n' }, [], null],
      blocked: [{ id: 'DW-1', blocker: 3 }],
      skip: [{ id: 'DW-9' }],
      bundles: [
        { name: 'twice', dw_ids: 'DW-2', intent: '' },
        { name: 'twice', dw_ids: ['DW-3'], intent: 'x' },
      ],
      decisions: [
        { id: 'DW-4', options: [{ key: '', effect: 'fix' }], recommendation: 'z' },
        {
          id: 'DW-5',
          question: 'x',
          options: [
            { key: 'a', effect: 'build' },
            { key: 'a', effect: 'close', bundle_name: 'nul' },
          ],
          recommendation: 'a',
        },
      ],
    }),
  );
  expect(errors).toEqual([
    'already_resolved[1] must be an object',
    'already_resolved[2] must be an object',
    'blocked[0].blocker must be a string',
    'bundles[0].dw_ids must be a list',
    '"DW-9" is not the id of an open entry',
    'DW-1 appears more than once',
    'DW-2 is in none of the five lists',
    'already_resolved DW-1: evidence is blank',
    'blocked DW-1: blocker is blank',
    'skip DW-9: reason is blank',
    'bundle "twice": dw_ids is empty',
    'bundle "twice": intent is blank',
    'decision DW-4: question is blank',
    'decision DW-4: needs two or more options',
    'decision DW-4: the recommendation is not the key of an option',
    'decision DW-4, option "": key is blank',
    'decision DW-4, option "": effect must be one of build, close, keep-open',
    'decision DW-5: the key "a" is used more than once',
    'decision DW-5, option "a": intent is blank',
    'decision DW-5, option "a": "nul" is the name of a device',
    'the bundle name "twice" is used more than once',
  ]);
});

const named = (name) => check((plan) => Object.assign(plan.bundles[0], { name }));

test.each(['a', '-ab', 'Ab', 'a_b', 'ab\n', 'con', 'com1', 'lpt9', `${'a'.repeat(40)}!`])(
  'the name %j is refused',
  (name) => {
    expect(named(name).errors).toHaveLength(1);
  },
);

test.each(['a1', '1-', 'console', 'icon', 'a'.repeat(41)])('the name %j is accepted, within 40', (name) => {
  expect(named(name).plan.bundles[0].name).toBe(name.slice(0, 40));
});

test("an option's blank label becomes its key, and its long name is cut", () => {
  const { plan } = check((plan) =>
    Object.assign(plan.decisions[0].options[0], { label: ' ', bundle_name: 'b'.repeat(50) }),
  );
  expect(plan.decisions[0].options[0]).toMatchObject({ label: 'a', bundle_name: 'b'.repeat(40) });
});

test("a build option may share a name within its decision, but not a bundle's or another decision's", () => {
  const second = (values) => check((plan) => Object.assign(plan.decisions[0].options[1], values)).errors;
  expect(second({ effect: 'build', bundle_name: 'cache' })).toBeUndefined();
  expect(second({ effect: 'close', bundle_name: 'retries' })).toBeUndefined();
  expect(second({ effect: 'build', bundle_name: 'retries' })).toEqual([
    'the bundle name "retries" is used more than once',
  ]);
  const [decision] = validPlan().decisions;
  expect(check(replacing({ skip: [], decisions: [decision, { ...decision, id: 'DW-3' }] })).errors).toEqual([
    'the bundle name "cache" is used more than once',
  ]);
});

test('arbitrary JSON in place of a list is an error, never a crash', () => {
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(validPlan())), fc.jsonValue(), (key, value) => {
      expect(check(replacing({ [key]: value })).errors.length).toBeGreaterThan(0);
    }),
    { seed: 1 },
  );
});
