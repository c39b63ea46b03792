import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLedger, readLedger } from '../../../src/commands/ledger-library.js';
import { entry, scratchLedger } from '../scratch.js';

const statuses = (text) => parseLedger(text).entries.map(({ id, status }) => `${id} ${status}`);
const first =
  '### DW-1: Slow query \norigin: review\nlocation: a.ts:8\nsource_spec: `s.md`\nseverity: high\nreason: Later.\ngate: x\nstatus: done 2026-08-09';
const whole = `# Deferred Work\n\n${first}\n\n### DW-2: Bare\nstatus: open (waiting)\n\n- source_spec: \`t.md\`\n  summary: Old\n`;

test('a ledger reads as entries, legacy items and a next id', () => {
  const [done, bare] = [
    { id: 'DW-1', title: 'Slow query' },
    { id: 'DW-2', title: 'Bare' },
  ];
  expect(parseLedger(whole)).toEqual({
    entries: [
      {
        ...done,
        status: 'done',
        legacy: false,
        severity: 'high',
        location: 'a.ts:8',
        origin: 'review',
        sourceSpec: 's.md',
        reason: 'Later.',
        line: 3,
        text: first,
      },
      {
        ...bare,
        status: 'open',
        legacy: false,
        severity: null,
        location: 'n/a',
        origin: '',
        sourceSpec: '',
        reason: '',
        line: 12,
        text: '### DW-2: Bare\nstatus: open (waiting)',
      },
    ],
    legacyItems: [
      {
        id: null,
        title: 'Old',
        status: 'open',
        legacy: true,
        line: 15,
        text: '- source_spec: `t.md`\n  summary: Old',
      },
    ],
    nextId: 'DW-3',
    warnings: [],
  });
});

test.each(['\n', '\r\n', '\r'])('a byte-order mark and %j line ends change nothing', (newline) => {
  for (const text of [whole, first]) {
    const { file } = scratchLedger(`\uFEFF${text.replaceAll('\n', newline)}`);
    expect(readLedger(file)).toEqual(parseLedger(text));
  }
});

test('nothing else ends a line', () => {
  expect(statuses('### DW-1: a\u2028status: done\nnote: \x85### DW-2: b\nstatus: open')).toEqual([
    'DW-1 open',
  ]);
});

test.each([
  '### DW-10 extension: x',
  ' ### DW-10: x',
  '## DW-10: x',
  '### DW-10:x',
  '### DW-10:  ',
  '### **DW-10**: x',
])('%j starts no entry, but takes its number and draws a warning', (heading) => {
  expect(parseLedger(`${heading}\nstatus: open\n`)).toEqual({
    entries: [],
    legacyItems: [],
    nextId: 'DW-11',
    warnings: ['Line 1 of the ledger: this heading starts no entry. Write it as "### DW-<number>: <title>".'],
  });
});

test.each([
  ['', 'DW-1'],
  [entry(9) + entry('03'), 'DW-10'],
  ['### DW-1: see ### DW-99\nnote: DW-98\n# About DW-97\n###DW-96\n    ### DW-95: x', 'DW-2'],
  ['```\n### DW-9: example\n```', 'DW-1'],
  [entry('9007199254740993'), 'DW-9007199254740994'],
])('the next id of %j is %s', (text, id) => {
  expect(parseLedger(text).nextId).toBe(id);
});

test.each([
  ['status:open', 'open'],
  ['status: \tdone\xa0today', 'done'],
  ['status: open\nstatus: done', 'open'],
  ['\n---\n#hash\n####### seven\n    # code\nstatus: open', 'open'],
  ['- source_spec: x\nstatus: open', 'open'],
  ['```\nstatus: done\n# comment\n```\nstatus: open', 'open'],
  ...[
    'status: Open',
    'status: open,',
    'status: resolved',
    'status:\nopen',
    'Status: open',
    ' status: open',
    '',
  ].map((body) => [body, 'malformed']),
  ...['#', '   # x', '######\tx'].map((heading) => [`${heading}\nstatus: open`, 'malformed']),
])('an entry of %j is %s', (body, status) => {
  expect(statuses(`### DW-1: x\n${body}`)).toEqual([`DW-1 ${status}`]);
});

test.each([
  ['status: open\n*\t SOURCE_SPEC:\tx', 'n/a'],
  ['- source_spec: x', 'n/a'],
  ['- source_spec: x\nstatus: open', 'a.ts'],
  ['status: open\n- source_spec:x\n - source_spec: x\n- other', 'a.ts'],
  ['status: open\n~~~\n- source_spec: x\n~~~', 'a.ts'],
])('a flat bullet in %j leaves the location as %s', (body, location) => {
  expect(parseLedger(`### DW-1: x\n${body}\nlocation: a.ts`).entries[0].location).toBe(location);
});

test.each([
  ['  - **Severity:** High', 'high'],
  ['PRIORITY:blocker', 'critical'],
  ...Object.entries({
    major: 'high',
    med: 'medium',
    moderate: 'medium',
    minor: 'low',
    trivial: 'low',
    nit: 'low',
  }).map(([alias, severity]) => [`severity: ${alias}.`, severity]),
  ['**Severity**: high', null],
  ['reason: severity: high', null],
  ['severity: constructor\nseverity: low', null],
  ['```\nseverity: high\n```\nseverity: low', 'low'],
])('the severity of %j is %s', (body, severity) => {
  expect(parseLedger(`### DW-1: x\n${body}`).entries[0].severity).toBe(severity);
});

test.each([
  ['```ts', '```', true],
  ['   ~~~ a`b', '~~~~ \t', true],
  ['``` a`b', '```', false],
  ['````', '```', false],
  ['```', '~~~', false],
  ['```', '``` x', false],
  ['    ```', '```', false],
  ['``', '``', false],
  ['~~~\n```', '```', false],
])('between %j and %j an entry is hidden: %s', (opener, closer, hidden) => {
  expect(statuses(`${opener}\n${entry(1)}${closer}\n${entry(2)}`)).toEqual(
    hidden ? ['DW-2 open'] : ['DW-1 open', 'DW-2 open'],
  );
});

test('hidden and repeated ids draw warnings; a fenced copy of a real heading does not', () => {
  const text = `${entry(1)}\`\`\`\n${entry(1)}${entry(2)}\`\`\`\n${entry(1, 'done')}${entry('01')}`;
  expect(statuses(text)).toEqual(['DW-1 open', 'DW-1 done', 'DW-01 open']);
  expect(parseLedger(text).warnings).toEqual([
    'Line 6 of the ledger: DW-2 is hidden by a code fence. Look for a stray ``` or ~~~ above it.',
    'Line 9 of the ledger: DW-1 is already on line 1, and only that entry counts.',
  ]);
});

test('any mixture of markup reads the same under every line end', () => {
  const pieces = [
    '\n',
    '\n',
    '### DW-1: ',
    '## ',
    '- ',
    '**',
    '~~',
    '```',
    ' ',
    'status: open',
    'source_spec: ',
    'DONE',
    'A1:',
    '\0',
    '\u2028',
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { size: 'medium' }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(texts, fc.constantFrom('\r', '\r\n'), (text, newline) => {
      expect(parseLedger(text.replaceAll('\n', newline))).toEqual(parseLedger(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});
