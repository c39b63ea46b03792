import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { markDone, recordDecision } from '../../../src/commands/ledger-library.js';
import { Draft } from '../../../src/ledger/write/draft.js';
import { Patch } from '../../../src/ledger/write/patch.js';
import { date, entry, sample, scratchLedger } from '../scratch.js';

test('only the first entry of an open id is closed, once', async () => {
  const others = `${entry(2, 'done')}${entry(3, 'odd')}### DW-4: No status\n${entry(1)}- source_spec: x`;
  const { file, options, text } = scratchLedger(`${entry(1, 'open (waiting)')}prose\n${entry(5)}${others}`);
  const ids = ['DW-5', 'DW-2', 'DW-3', 'DW-4', 'DW-9', 'DW-1', 'DW-5'];
  expect(await markDone(file, { ids, date, note: 'fixed' }, options)).toEqual(['DW-5', 'DW-1']);
  const done = `done ${date}\nresolution: fixed`;
  expect(text()).toBe(`${entry(1, done)}prose\n${entry(5, done)}${others}`);
});

test.each([
  [
    '\uFEFF### DW-1: x\r\nstatus: open\r\nend\n',
    `\uFEFF### DW-1: x\r\nstatus: done ${date}\r\nresolution: \r\nend\n`,
  ],
  ['### DW-1: x\r\nstatus: open', `### DW-1: x\r\nstatus: done ${date}\r\nresolution: `],
  [
    '### DW-1: x\n```\nstatus: open\n```\nstatus: open\n',
    `### DW-1: x\n\`\`\`\nstatus: open\n\`\`\`\nstatus: done ${date}\nresolution: \n`,
  ],
])('closing %j with an empty note keeps every other byte', async (before, after) => {
  const { file, options, text } = scratchLedger(before);
  await markDone(file, { ids: ['DW-1'], date, note: '' }, options);
  expect(text()).toBe(after);
});

test('decisions go under the status, newest first, whatever the status', async () => {
  const { file, options, text } = scratchLedger(`${entry(1, 'done')}resolution: x\n`);
  for (const decision of [{ label: 'A', detail: 'why' }, { label: 'B', detail: '\n' }, { label: 'B' }]) {
    expect(await recordDecision(file, { id: 'DW-1', date, ...decision }, options)).toBe(true);
  }
  expect(text()).toBe(
    `${entry(1, 'done')}decision: ${date} B\ndecision: ${date} B\ndecision: ${date} A — why\nresolution: x\n`,
  );
});

test.each([
  ['### DW-1: x', ''],
  ['### DW-1: x\na\n\nb', '\n \n\n# Next\n'],
  ['### DW-1: x\na', '\n- source_spec: y\n'],
])('with no status, a decision goes after %j', async (head, tail) => {
  const { file, options, text } = scratchLedger(head + tail);
  await recordDecision(file, { id: 'DW-1', date, label: 'A' }, options);
  expect(text()).toBe(`${head}\ndecision: ${date} A${tail}`);
});

test('with nothing to change there is no write, and no file or folder is made', async () => {
  const [missing, present] = [scratchLedger(), scratchLedger(entry(2))];
  const { ino } = fs.statSync(present.file);
  for (const { file, options } of [missing, present]) {
    expect(await markDone(file, { ids: ['DW-1'], note: '' }, options)).toEqual([]);
    expect(await recordDecision(file, { id: 'DW-1', label: 'A' }, options)).toBe(false);
    expect(fs.statSync(present.file).ino).toBe(ino);
  }
  expect(fs.existsSync(missing.folder)).toBe(false);
});

test.each([
  '2026-02-29',
  '2026-13-01',
  '2026-8-9',
  '2026-08-09\n',
  '２０２６-08-09',
  '+012026-08-09',
  '08/09/2026',
  '',
])('the date %j is refused, even with no file', async (date) => {
  const { file, options } = scratchLedger();
  await expect(markDone(file, { ids: [], date, note: '' }, options)).rejects.toThrow('is not a date');
  await expect(recordDecision(file, { id: 'DW-1', date, label: '' }, options)).rejects.toThrow(
    'is not a date',
  );
});

test('the date defaults to the local day', async () => {
  const { file, options, text } = scratchLedger(entry(1));
  vi.setSystemTime('2028-02-28T20:00:00Z');
  const zone = vi.spyOn(Date.prototype, 'getTimezoneOffset').mockReturnValue(-540);
  onTestFinished(() => {
    zone.mockRestore();
    vi.useRealTimers();
  });
  await markDone(file, { ids: ['DW-1'], note: 'x' }, options);
  expect(text()).toBe(entry(1, 'done 2028-02-29\nresolution: x'));
});

test.each(['lost', entry(1, 'odd')])('text that reads back as %j is never published', (text) => {
  const apply = vi.spyOn(Patch.prototype, 'apply').mockReturnValue(text);
  onTestFinished(() => apply.mockRestore());
  const draft = new Draft('');
  draft.append(sample, []);
  expect(() => draft.finish()).toThrow('DW-1 would not read back as open, so the ledger was left as it was.');
});
