import { expect, test } from 'vitest';
import { isOutOfRounds, recentReviews } from '../../src/check/rounds.js';
import { defaultConfig } from '../../src/config/parse.js';
import { stateLayout } from '../../src/state/layout.js';
import { Records } from '../../src/state/records.js';
import { Sandbox } from '../support/sandbox.js';

const file = (path) => ({ path, version: '100644:1' });
const finding = (id, severity = 'major') => ({ id, severity, holds: [file('a.js'), file('c.js')] });

/** A review that is shown some files, leaves findings open, and resolves others. */
const review = (round, { shown = ['a.js'], open = [], resolved = [] } = {}) => ({
  kind: 'review',
  round,
  changes: shown.map((path) => ({ path, starts: [], after: '100644:1' })),
  findings: open.map((one) => (typeof one === 'string' ? finding(one) : one)),
  resolved: resolved.map((id) => ({ id, at: [] })),
});
const closure = (severity) => ({ kind: 'closure', finding: finding('F-9', severity) });
const derivation = { kind: 'derivation', steps: [] };

function recordsOf(history) {
  const records = new Records(stateLayout(new Sandbox().root), '');
  for (const { worktree = '', ...record } of history) Object.assign(records, { worktree }).add(record);
  return Object.assign(records, { worktree: '' });
}

const isOut = (records, maxRounds, findings = [finding('F-0', 'nit'), finding('F-1')]) =>
  isOutOfRounds(records, [{ verdict: { findings } }], { ...defaultConfig(), maxRounds });
const failed = (round) => review(round, { open: ['F-1'] });

test.each([
  ['no review', [], 0],
  ['each round that leaves a finding', [failed(1), derivation, failed(2), failed(3)], 3],
  ['the batches of a round as one', [failed(1), failed(1), review(1)], 1],
  ['from the last clean round', [failed(1), review(2, { open: [finding('F-2', 'nit')] }), failed(3)], 1],
  ["from a person's last word", [failed(1), closure('major'), failed(2), closure('nit'), failed(3)], 2],
  ['no round that another reviewer ended', [failed(1), failed(2), review(2, { resolved: ['F-1'] })], 0],
  ['no round about other files', [failed(1), review(2, { shown: ['b.js'], open: ['F-1'] })], 1],
  [
    'no round that only resolves',
    [review(1, { open: ['F-1', 'F-2'] }), review(2, { open: ['F-1'], resolved: ['F-2'] })],
    1,
  ],
  [
    'a round that resolves one and raises another',
    [review(1, { open: ['F-1', 'F-2'] }), review(2, { open: ['F-1', 'F-3'], resolved: ['F-2'] })],
    2,
  ],
  [
    'a round that leaves one of its findings as it was',
    [
      review(1, { open: ['F-1', { ...finding('F-2'), holds: [file('b.js')] }] }),
      review(2, { open: ['F-1', { ...finding('F-2'), holds: [file('b.js')] }] }),
    ],
    2,
  ],
  ['no round of another worktree', [failed(1), { ...failed(2), worktree: 'worktrees/w' }], 1],
])('failed rounds count %s', (_, history, count) => {
  const records = recordsOf(history);
  expect([isOut(records, count), isOut(records, count + 1)]).toEqual([true, false]);
});

test('rounds do not run out while nothing blocks', () => {
  expect(isOut(recordsOf([failed(1)]), 1, [finding('F-0', 'nit')])).toBe(false);
});

test('the latest reviews come first, from no more than 500 records', () => {
  const records = recordsOf([review(0), review(1), ...Array(497).fill(derivation), review(2), review(3)]);
  const rounds = (most) => recentReviews(records, most).map(({ round }) => round);
  expect([rounds(), rounds(2)]).toEqual([
    [3, 2, 1],
    [3, 2],
  ]);
});
