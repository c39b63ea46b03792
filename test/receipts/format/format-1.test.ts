import { expect, test } from 'vitest';
import { impliedOverrides, upgradeChanges } from '../../../src/receipts/format/format-1.js';

const review = {
  path: 'a.js',
  before: 'absent',
  after: `100644:${'a'.repeat(40)}`,
  by: 'model',
  reviewers: ['m'],
};
const signed = (signer: string, time: number, entry: object) => ({
  signer,
  receipt: { format: 1, time, ...upgradeChanges([{ ...review, passes: 1, ...entry }]) },
});
const holder = signed('alice', 2, { openFinding: 'blocker' });

test.each([
  ["a person's approval", signed('bob', 3, { by: 'person', passes: 'enough' }), 1],
  ['the same review, stated again after a dismissal', signed('alice', 3, {}), 1],
  ['the same, with a milder finding left', signed('alice', 3, { openFinding: 'nit' }), 1],
  ['a cleaner review', signed('alice', 3, { passes: 'enough' }), 0],
  ["another signer's milder review", signed('bob', 3, { openFinding: 'nit' }), 0],
  ['an earlier, milder review', signed('alice', 1, {}), 0],
  ['an approval of another version', signed('bob', 3, { by: 'person', after: 'absent' }), 0],
])('in format 1, %s is taken for an override or not', (_, other, count) => {
  expect(impliedOverrides(other, [holder, other])).toHaveLength(count);
});
