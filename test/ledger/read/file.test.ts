import fs from 'node:fs';
import { expect, test } from 'vitest';
import { appendEntry, parseLedger, readLedger } from '../../../src/commands/ledger-library.js';
import { checkSize } from '../../../src/ledger/read/file.js';
import { sample, scratchLedger } from '../scratch.js';

test('a missing file is an empty ledger', () => {
  expect(readLedger(scratchLedger().file)).toEqual({
    entries: [],
    legacyItems: [],
    nextId: 'DW-1',
    warnings: [],
  });
});

test.each(['latin1', 'utf16le'])('a file in %s is refused and left alone', async (encoding) => {
  const bytes = Buffer.from('\uFEFF- café\n', encoding);
  const { file, options } = scratchLedger(bytes);
  await expect(appendEntry(file, sample, options)).rejects.toThrow(`The ledger ${file} is not valid UTF-8.`);
  expect(fs.readFileSync(file)).toEqual(bytes);
});

test('a folder is refused', () => {
  const { root } = scratchLedger();
  expect(() => readLedger(root)).toThrow(`The ledger ${root} is not a file.`);
});

test('the limits are 64 MB and a million lines', () => {
  const { file } = scratchLedger('');
  fs.truncateSync(file, 64 * 2 ** 20 + 1);
  expect(() => readLedger(file)).toThrow('A ledger may hold no more than 64 MB.');
  expect(() => checkSize(64 * 2 ** 20)).not.toThrow();
  expect(() => parseLedger(`${'\n'.repeat(1_000_000)}x`)).toThrow('no more than 1,000,000 lines.');
  expect(() => parseLedger('\n'.repeat(3_000_000))).toThrow('no more than 1,000,000 lines.');
});

test('a write that would make the ledger too large to read is refused', async () => {
  const { file, options, text } = scratchLedger('# Ledger\n');
  const huge = { ...sample, reason: 'x'.repeat(64 * 2 ** 20) };
  await expect(appendEntry(file, huge, options)).rejects.toThrow('no more than 64 MB.');
  expect(text()).toBe('# Ledger\n');
});
