import { expect, test } from 'vitest';
import { totalUp } from '../../src/gate/summary.js';

const call = (id, time, more = {}) => ({ id, reviewer: 'codex', time, milliseconds: 1000, ...more });
const mention = (outcome, time) => ({ id: 'F-1', severity: 'major' as const, outcome, time });

test('a round counts once for each reviewer, and a call once, whoever tells of it', () => {
  const tokens = { input: 5, output: 1 };
  const calls = [call('a-1', 1, { tokens }), call('a-2', 2), call('a-3', 2, { reviewer: 'claude' })];
  const approval = call('b-1', 3, { isApproval: true, milliseconds: 0 });
  const sources = [calls, [calls[0], approval]].map((some) => ({ calls: some, mentions: [] }));
  expect(totalUp(sources)).toMatchObject({
    reviews: 2,
    approvals: 1,
    calls: 3,
    milliseconds: 3000,
    tokens: { ...tokens, calls: 1 },
  });
});

test('an end outweighs a later source that has not heard of it', () => {
  const mentions = [mention('open', 3), mention('resolved', 2)];
  expect(totalUp([{ calls: [], mentions }]).findings.major).toMatchObject({ open: 0, resolved: 1 });
});

test('a finding belongs to the time when it was raised, and an override to its own', () => {
  const activity = { calls: [call('a-1', 1, { raised: ['F-1'] })], mentions: [mention('dismissed', 9)] };
  expect(totalUp([activity], 5)).toMatchObject({
    reviews: 0,
    findings: { major: { dismissed: 0 } },
    overrides: [{ id: 'F-1' }],
  });
});

test('each finding counts once under its severity, and an override from when it was first told', () => {
  const mentions = [
    { ...mention('dismissed', 9), by: 'later' },
    { ...mention('dismissed', 5), by: 'first' },
    mention('open', 5),
    { ...mention('open', 5), id: 'F-2', severity: 'nit' },
    { ...mention('resolved', 6), id: 'F-2', severity: 'nit' },
    { ...mention('deferred', 4), id: 'F-3' },
    { ...mention('open', 7), id: 'F-4' },
  ];
  const { findings, overrides, reviews } = totalUp(
    [{ calls: [call('ab-1', 5), call('ac-1', 5)], mentions }],
    5,
  );
  expect(reviews).toBe(2);
  expect(findings).toMatchObject({
    major: { open: 1, resolved: 0, dismissed: 1, deferred: 0 },
    nit: { open: 0, resolved: 1, dismissed: 0 },
  });
  expect(overrides).toMatchObject([{ id: 'F-1', by: 'first', at: new Date(5).toISOString() }]);
});
