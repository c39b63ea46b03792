import { Ajv } from 'ajv';
import { expect, test, vi } from 'vitest';
import { applyTriage, describePlan, planTriage } from '../../../src/commands/ledger-library.js';
import { date, entry, scratchLedger } from '../scratch.js';
import { answer, validPlan } from './plans.js';

const middle = entry(2) + entry(3) + entry(4);
const ledgerText = entry(1) + middle + entry(5);
const plan = validPlan();

test('the model is shown the open entries alone, and nothing is written', async () => {
  const before = `- legacy\n${ledgerText}${'x'.repeat(5000)}\n${entry(6, 'done')}${entry(7, 'odd')}`;
  const { file, text } = scratchLedger(before);
  const ask = vi.fn().mockResolvedValue(answer());
  expect(await planTriage(file, ask)).toEqual(plan);
  expect(ask).toHaveBeenCalledOnce();
  expect(ask.mock.calls[0][0].replace(/x{100,}/, (run) => `<${run.length} x>`)).toMatchSnapshot();
  expect(text()).toBe(before);
});

test('the schema admits a valid plan and suits strict mode', async () => {
  const ask = vi.fn().mockResolvedValue(answer());
  await planTriage(scratchLedger(ledgerText).file, ask);
  const schema = ask.mock.calls[0][1];
  expect(new Ajv().validate(schema, JSON.parse(answer()))).toBe(true);
  const objects = (node) =>
    node.items
      ? objects(node.items)
      : node.properties
        ? [node, ...Object.values(node.properties).flatMap(objects)]
        : [];
  expect(objects(schema)).toHaveLength(7);
  for (const node of objects(schema)) {
    expect(node).toMatchObject({
      type: 'object',
      required: Object.keys(node.properties),
      additionalProperties: false,
    });
  }
});

test('with nothing open, the model is not asked', async () => {
  const ask = vi.fn();
  expect(await planTriage(scratchLedger(entry(1, 'done')).file, ask)).toBeUndefined();
  expect(ask).not.toHaveBeenCalled();
});

test('errors go back for one more try', async () => {
  const bad = answer((plan) => Object.assign(plan, { skip: [], blocked: [] }));
  const ask = vi.fn().mockResolvedValueOnce(bad).mockResolvedValueOnce(answer());
  expect(await planTriage(scratchLedger(ledgerText).file, ask)).toEqual(plan);
  const [[prompt, schema], retry] = ask.mock.calls;
  expect(retry).toEqual([
    `${prompt}\nYour previous answer was:\n\n${bad}\n\nIt was rejected for these reasons. Send the whole plan again, corrected.\n\n- DW-2 is in none of the five lists\n- DW-3 is in none of the five lists\n`,
    schema,
  ]);
});

test.each([
  [10, ''],
  [12, '; and 2 more'],
])('a second answer with %i errors ends the triage', async (amount, more) => {
  const ids = Array.from({ length: amount }, (_, index) => `\x1b${index}`);
  const ask = vi.fn().mockResolvedValue(answer((plan) => plan.bundles[0].dw_ids.push(...ids)));
  const shown = ids.slice(0, 10).map((_, index) => `"\\u001b${index}" is not the id of an open entry`);
  await expect(planTriage(scratchLedger(ledgerText).file, ask)).rejects.toMatchObject({
    kind: 'unavailable',
    message: `The reviewer gave an invalid triage plan twice: ${shown.join('; ')}${more}.`,
  });
  expect(ask).toHaveBeenCalledTimes(2);
});

test('a plan is shown without empty lists or control characters', () => {
  expect(describePlan(plan)).toMatchSnapshot();
  const skip = [{ id: 'DW-3', reason: '\x1b[2J\0' }];
  expect(describePlan({ already_resolved: [], blocked: [], bundles: [], decisions: [], skip })).toBe(
    'Skipped:\n  DW-3: \\u001b[2J\\u0000',
  );
});

test.each([
  [undefined, 'open'],
  ['a', `open\ndecision: ${date} Build — add a cache`],
  [
    'b',
    `done ${date}\nresolution: closed by human decision: fast enough\ndecision: ${date} Accept — fast enough`,
  ],
  ['c', `done ${date}\nresolution: closed by human decision\ndecision: ${date} Drop`],
  ['d', `open\ndecision: ${date} Wait`],
])('applying a plan with the answer %s', async (key, status) => {
  const { file, options, text } = scratchLedger(ledgerText);
  expect(await applyTriage(file, { plan, date, answers: key && { 'DW-5': key } }, options)).toEqual({
    closed: status.startsWith('done') ? ['DW-1', 'DW-5'] : ['DW-1'],
    decided: key ? ['DW-5'] : [],
  });
  expect(text()).toBe(
    entry(1, `done ${date}\nresolution: already resolved: gone in a.ts:8`) + middle + entry(5, status),
  );
});

test('an entry that was closed meanwhile is not closed again', async () => {
  const { file, options } = scratchLedger(entry(1, 'done') + entry(5, 'done'));
  expect(await applyTriage(file, { plan, answers: { 'DW-5': 'b' } }, options)).toEqual({
    closed: [],
    decided: ['DW-5'],
  });
});

test.each([
  [
    { answers: { 'DW-5': 'z' } },
    'The decision on DW-5 could not be recorded: the plan has no option "z" for it.',
  ],
  [
    { answers: { 'DW-2': 'a' } },
    'The decision on DW-2 could not be recorded: the plan has no option "a" for it.',
  ],
  [
    { answers: { 'DW-5': 'a' } },
    'The decision on DW-5 could not be recorded: it is no longer in the ledger.',
  ],
  [{ date: 'today' }, '"today" is not a date.'],
])('with %j nothing is applied', async (values, message) => {
  const { file, options, text } = scratchLedger(entry(1) + middle);
  await expect(applyTriage(file, { plan, ...values }, options)).rejects.toThrow(message);
  expect(text()).toBe(entry(1) + middle);
});
