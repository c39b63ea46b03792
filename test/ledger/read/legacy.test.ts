import { expect, test } from 'vitest';
import { parseLedger } from '../../../src/commands/ledger-library.js';
import { entry } from '../scratch.js';

const items = (text) => parseLedger(text).legacyItems;

test('an item is a bullet at column 0 with its indented lines, outside entries and fences', () => {
  const text = `- one\n  - more\n\n\tstill\nprose\n  loose\n* two\n* * *\n-tight\n+ plus\n\`\`\`\n- fenced\n\`\`\`\n${entry(1)}- inside\n# End\n  loose\n- three\n`;
  expect(items(text).map(({ text }) => text)).toEqual(['- one\n  - more\n\tstill', '* two', '- three']);
});

test.each([
  ['D-1: Cache grows', 'D-1', 'Cache grows'],
  ['W2 — Cache grows', 'W2', 'Cache grows'],
  ['1.2 - Cache grows', '1.2', 'Cache grows'],
  ['**W2**: Cache grows', 'W2', 'Cache grows'],
  ['**W2:** Cache grows', 'W2', 'Cache grows'],
  ['**W2: The cache grows** without end', 'W2', 'The cache grows'],
  ['W2: **The cache grows** without end', 'W2', 'The cache grows'],
  ['~~W2: Cache grows~~', 'W2', 'Cache grows'],
  ['**The cache grows** without end', null, 'The cache grows'],
  ['**Cache grows** fast', null, '**Cache grows** fast'],
  ['Note: cache\n  grows', null, 'Note: cache grows'],
  ['2-factor login', null, '2-factor login'],
  ['v2.ts:8 leaks', null, 'v2.ts:8 leaks'],
  ['source_spec: x\n  evidence: y\n  summary: A1: z', null, 'A1: z'],
  ['source_spec: x', null, 'source_spec: x'],
])('%j has the id %s and the title %j', (text, id, title) => {
  expect(items(`- ${text}`)).toMatchObject([{ id, title }]);
});

test.each([
  ...[
    '- ~~gone~~ since May',
    '- FIXED: x',
    '- x **RESOLVED in May**',
    '- x\n  [VERIFIED]',
    '- DOCUMENTED',
    '- CLOSED x',
  ].map((text) => [text, 'done']),
  ...[
    '- Fixed: x',
    '- to be FIXED',
    '- DONEX',
    '- [UNDONE]',
    '- **a** DONE **b**',
    '- a ~~b~~',
    '- source_spec: [DONE]',
  ].map((text) => [text, 'open']),
  ...['## ~~Old~~', '### Old — CLOSED ', '## Old (DONE in May)', '## Old - DONE\n#### Part'].map(
    (heading) => [`${heading}\n- source_spec: x`, 'done'],
  ),
  ...[
    '# Old — DONE',
    '#### Old — DONE',
    '## Old — done',
    '## NOT-FIXED',
    '## Old — DONE soon',
    '## ~~Old~~\n### New',
    '## ~~Old~~\n# New',
  ].map((heading) => [`${heading}\n- x`, 'open']),
])('%j is %s', (text, status) => {
  expect(items(text)).toMatchObject([{ status }]);
});
