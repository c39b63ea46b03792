import { expect, test } from 'vitest';
import {
  classifyIds,
  findLedger,
  listItems,
  openEntries,
  openEntriesConcerning,
  parseLedger,
} from '../../src/commands/ledger-library.js';
import { entry } from './scratch.js';

const content = parseLedger(
  `- A1: old\n- A2: **DONE**\n${entry(1)}${entry(2, 'done')}${entry(3, 'odd')}${entry(2)}`,
);
const ids = (items) => items.map(({ id }) => id);

test('the open set has no legacy item and no second use of an id', () => {
  expect(ids(openEntries(content))).toEqual(['DW-1']);
});

test('a listing keeps the order of the file and leaves out what is done', () => {
  expect(ids(listItems(content))).toEqual(['A1', 'DW-1', 'DW-3', 'DW-2']);
  expect(ids(listItems(content, { all: true }))).toEqual(['A1', 'A2', 'DW-1', 'DW-2', 'DW-3', 'DW-2']);
});

test('ids are classified by their first entry', () => {
  expect(classifyIds(content, ['DW-1', 'DW-1', 'DW-2', 'DW-3', 'DW-03', 'A1'])).toEqual({
    open: ['DW-1'],
    done: ['DW-2'],
    malformed: ['DW-3'],
    unknown: ['DW-03', 'A1'],
    duplicated: ['DW-2'],
  });
});

test.each([
  ...[
    'src/net/up.ts',
    'src/net/up.ts:8-9',
    './src/net/up.ts#L8',
    '`f` (`up.ts`)',
    'a.ts:1, src/net/up.ts.',
    'src/',
    'src/net',
  ].map((location) => [location, 'src/net/up.ts', true]),
  ...['src/net/up.tsx', 'lib/up.ts', 'setup.ts', 'src', 'src/ne'].map((location) => [
    location,
    'src/net/up.ts',
    false,
  ]),
  ['app/(shop)/[id]/my page.ts:3', 'app/(shop)/[id]/my page.ts', true],
  ['see `a b.ts` and others', 'a b.ts', true],
  ['n/a', 'n/a', false],
])('the location %j concerns %s: %s', (location, file, concerns) => {
  const fields = `location: ${location}\n`;
  const ledger = parseLedger(entry(1, 'open', fields) + entry(2, 'done', fields));
  expect(ids(openEntriesConcerning(ledger, ['other.ts', file]))).toEqual(concerns ? ['DW-1'] : []);
});

const bmad = '_bmad-output/implementation-artifacts/deferred-work.md';

test.each([
  [
    ['README.md', 'old-deferred-work.md', 'deferred-work.md.bak', 'test/fixtures/deferred-work.md'],
    undefined,
  ],
  [['a/b/deferred-work.md', 'z/deferred-work.md', 'latest/deferred-work.md'], 'latest/deferred-work.md'],
  [['deferred-work.md', bmad], bmad],
  [[bmad, 'docs/deferred-work.md'], 'docs/deferred-work.md'],
])('among %j the ledger is %s', (paths, expected) => {
  expect(findLedger(paths)).toBe(expected);
});
