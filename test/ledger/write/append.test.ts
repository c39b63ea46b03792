import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import {
  appendEntry,
  appendFindings,
  markDone,
  openEntries,
  readLedger,
} from '../../../src/commands/ledger-library.js';
import { date, entry, sample, sampleText, scratchLedger } from '../scratch.js';

test('the first entry creates the file and its folders, with no header', async () => {
  const { file, options, text } = scratchLedger();
  const full = { ...sample, location: 'a.ts:8', severity: 'high', status: `done ${date}` };
  expect(await appendEntry(file, full, options)).toEqual({ id: 'DW-1', added: true });
  expect(text()).toBe(
    '### DW-1: Title\norigin: review\nlocation: a.ts:8\nsource_spec: `spec.md`\nseverity: high\nreason: Later.\nstatus: done 2026-08-09\n',
  );
});

test.each([
  ['', '', '\n'],
  ['\uFEFF', '', '\n'],
  ['a', '\n\n', '\n'],
  ['a\n', '\n', '\n'],
  ['a\n\n', '', '\n'],
  ['a\n\n\n', '', '\n'],
  ['a\n ', '\n', '\n'],
  ['```\nnever closed\n', '\n', '\n'],
  ['\uFEFFa\r\nb', '\r\n\r\n', '\r\n'],
  ['a\nb\r', '\r', '\r'],
])('after %j come %j and the entry', async (before, gap, newline) => {
  const { file, options, text } = scratchLedger(before);
  await appendEntry(file, { ...sample, status: 'open', severity: '', location: ' ' }, options);
  expect(text()).toBe(before + gap + sampleText().replaceAll('\n', newline));
});

test.each(['', ' \t', '\n\u2028', '\x1f'])('the title %j becomes a placeholder', async (title) => {
  const { file, options, text } = scratchLedger('## DW-41 old\n\n');
  await appendEntry(file, { ...sample, title }, options);
  expect(text()).toBe(`## DW-41 old\n\n${sampleText('DW-42').replace('Title', '(untitled DW-42)')}`);
});

test.each([
  ['open', 'origin: review\nsource_spec: spec.md\n', false],
  ['open', 'source_spec:\t` spec.md` \norigin:`review`\n', false],
  ['open', 'origin: other\norigin: review\nsource_spec: spec.md\n', false],
  ['done', 'origin: review\nsource_spec: spec.md\n', true],
  ['odd', 'origin: review\nsource_spec: spec.md\n', true],
  ['open', 'origin: review 2\nsource_spec: spec.md\n', true],
  ['open', 'origin: review\xa0\nsource_spec: spec.md\n', true],
  ['open', 'origin: re`view\nsource_spec: spec.md\n', true],
  ['open', 'origin: review\nsource_spec: ``spec.md``\n', true],
  ['open', 'origin: review\n', true],
])('beside an entry that is %s with %j, one is added: %s', async (status, fields, added) => {
  const before = entry(1, status, fields);
  const { file, options, text } = scratchLedger(before);
  expect(await appendEntry(file, sample, options)).toEqual({ id: added ? 'DW-2' : 'DW-1', added });
  expect(text()).toBe(added ? `${before}\n${sampleText('DW-2')}` : before);
});

test('an open twin counts even when a done one comes first', async () => {
  const { file, options } = scratchLedger(
    sampleText().replace('open', 'done') + sampleText('DW-2') + sampleText('DW-3'),
  );
  expect(await appendEntry(file, sample, options)).toEqual({ id: 'DW-2', added: false });
});

test.each(['', ' padded ', '`quoted`', '`', 'two\nlines', '\ud800'])('%j is its own twin', async (value) => {
  const { file, options } = scratchLedger();
  const twin = { ...sample, origin: value, sourceSpec: value };
  await appendEntry(file, twin, options);
  expect(await appendEntry(file, twin, options)).toEqual({ id: 'DW-1', added: false });
});

test.each([
  [{ status: 'Open' }, '"Open" is not a status.', 'Use "open" or "done YYYY-MM-DD".'],
  [{ status: 'done' }, '"done" is not a status.', 'Use "open" or "done YYYY-MM-DD".'],
  [{ status: 'done 2026-02-30' }, '"2026-02-30" is not a date.', 'Give a real day as YYYY-MM-DD.'],
  [{ severity: 'major' }, '"major" is not a severity.', 'Use one of: critical, high, medium, low.'],
  [{ severity: 'low\n' }, '"low\\n" is not a severity.', 'Use one of: critical, high, medium, low.'],
])('%j is refused before anything is touched', async (fault, message, remedy) => {
  const { root, file, options } = scratchLedger();
  await expect(appendEntry(file, { ...sample, ...fault }, options)).rejects.toMatchObject({
    kind: 'usage',
    message,
    remedy,
  });
  expect(fs.readdirSync(root)).toEqual([]);
});

test('entries hidden by a stray fence draw a warning, by default on the process', async () => {
  const { file, options, warnings } = scratchLedger(`\`\`\`\n${entry(7)}\`\`\`ts\n\`\`\`\n`);
  const emitWarning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  await appendEntry(file, sample, options);
  await markDone(file, { ids: ['DW-1'], note: '' }, { lockFolder: options.lockFolder });
  expect(warnings).toEqual([expect.stringContaining('DW-7 is hidden by a code fence')]);
  expect(emitWarning.mock.calls).toEqual([warnings]);
  emitWarning.mockRestore();
});

const digest = (text) => createHash('sha1').update(text).digest('hex').slice(0, 12);

test('findings are squeezed, and the bad ones become one low entry', async () => {
  const { file, options, text } = scratchLedger();
  const good = { summary: ' Slow \n query', evidence: 'a\t\tb', location: ' a.ts:8', severity: ' Blocker' };
  const findings = [
    null,
    good,
    { summary: '\n' },
    { summary: 'Bare' },
    { summary: 'a finding with a line number', location: 3 },
  ];
  await appendFindings(file, { findings, sourceSpec: 's' }, options);
  const received = "[ null, { summary: '\\n' }, { summary: 'a finding with a line number', location: 3 } ]";
  expect(text().split('\n')).toEqual([
    '### DW-1: Slow query',
    `origin: spec-deferred ${digest('Slow query\0a.ts:8')}`,
    'location: a.ts:8',
    'source_spec: `s`',
    'severity: critical',
    'reason: a b',
    'status: open',
    '',
    '### DW-2: Bare',
    `origin: spec-deferred ${digest('Bare\0')}`,
    'location: n/a',
    'source_spec: `s`',
    'reason: ',
    'status: open',
    '',
    '### DW-3: 3 deferred findings could not be read',
    `origin: spec-deferred ${digest(`3 deferred findings could not be read\0${received}`)}`,
    'location: n/a',
    'source_spec: `s`',
    'severity: low',
    `reason: Each needs a summary, and text in its other fields. Received: ${received}`,
    'status: open',
    '',
  ]);
});

test('the texts of a finding are capped, and an unknown severity is left out', async () => {
  const { file, options } = scratchLedger();
  const finding = {
    summary: '😀'.repeat(201),
    evidence: 'e'.repeat(1001),
    location: 'l'.repeat(201),
    severity: 'huge',
  };
  await appendFindings(file, { findings: [finding], sourceSpec: 's' }, options);
  expect(readLedger(file).entries).toMatchObject([
    { title: '😀'.repeat(200), reason: 'e'.repeat(1000), location: 'l'.repeat(200), severity: null },
  ]);
});

test('a finding is filed once: within a batch, while open, and once done', async () => {
  const { file, options } = scratchLedger();
  const batch = {
    findings: [{ summary: 'a' }, { summary: 'a' }, { summary: 'a', location: 'b' }],
    sourceSpec: 's\nt',
  };
  const fileBatch = async () =>
    (await appendFindings(file, batch, options)).map(({ id, added }) => `${id} ${added}`);
  expect(await fileBatch()).toEqual(['DW-1 true', 'DW-1 false', 'DW-2 true']);
  await markDone(file, { ids: ['DW-1'], note: '' }, options);
  expect(await fileBatch()).toEqual(['DW-1 false', 'DW-1 false', 'DW-2 false']);
});

test('10,000 entries are filed and closed', async () => {
  const { file, options } = scratchLedger();
  const findings = Array.from({ length: 10_000 }, (_, index) => ({ summary: `Finding ${index}` }));
  const ids = (await appendFindings(file, { findings, sourceSpec: 's' }, options)).map(({ id }) => id);
  await markDone(file, { ids: ids.slice(0, -1), note: 'fixed' }, options);
  expect(openEntries(readLedger(file))).toMatchObject([{ id: 'DW-10000', title: 'Finding 9999' }]);
});
