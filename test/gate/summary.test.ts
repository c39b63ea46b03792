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
