import fc from 'fast-check';
import { expect, test } from 'vitest';
import { appendEntry, markDone, readLedger, recordDecision } from '../../../src/commands/ledger-library.js';
import { date, scratchLedger } from '../scratch.js';

const breaks = [...'\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029'];
const forgeries = ['### DW-99: Phantom', 'status: done', '- source_spec: x', '```'];

/** Puts `value` into every free-text field, and returns the file's lines as the most eager reader splits them. */
async function linesWith(value: string) {
  const { file, options, text } = scratchLedger();
  const fields = { title: value, origin: value, location: value, sourceSpec: value, reason: value };
  await appendEntry(file, fields, options);
  await recordDecision(file, { id: 'DW-1', date, label: value, detail: value }, options);
  await markDone(file, { ids: ['DW-1'], date, note: value }, options);
  expect(readLedger(file).nextId).toBe('DW-2');
  return text().split(new RegExp(`[${breaks.join('')}]`));
}

function expectedLines(value: string) {
  return [
    `### DW-1: ${value}`,
    `origin: ${value}`,
    `location: ${value}`,
    `source_spec: \`${value}\``,
    `reason: ${value}`,
    `status: done ${date}`,
    `resolution: ${value}`,
    `decision: ${date} ${value} — ${value}`,
    '',
  ];
}

test.each(breaks)('after %j, text forges no heading, status, bullet or fence', async (character) => {
  expect(await linesWith(['x', ...forgeries].join(character))).toEqual(
    expectedLines(`x ${forgeries.join(' ')}`),
  );
});

test('every code point can be written, and none adds a line', async () => {
  const characters = Array.from({ length: 0x110000 }, (_, code) => String.fromCodePoint(code));
  const written = characters.map((character) =>
    breaks.includes(character) ? ' ' : character.toWellFormed(),
  );
  const lines = await linesWith(`<${characters.join('.')}>`);
  const expected = expectedLines(`<${written.join('.')}>`);
  // Compared as booleans, since a diff of lines this long would never finish.
  expect(lines.map((line, index) => line === expected[index])).toEqual(expected.map(() => true));
});

test('any text leaves each line starting as the writer meant', async () => {
  const unit = fc.constantFrom(...breaks, ...forgeries, ' ', '\0', '\ud800', '\uFEFF', '$&', '\\');
  await fc.assert(
    fc.asyncProperty(fc.string({ unit }), async (value) => {
      const names = (lines) => lines.map((line) => line.split(':')[0]);
      expect(names(await linesWith(value))).toEqual(names(expectedLines('')));
    }),
    { seed: 1, numRuns: 40 },
  );
});
