import { expect, test } from 'vitest';
import { toBatches } from '../../../src/review/batches.js';
import type { FileDiff } from '../../../src/review/file-diff.js';

function packed(...paths: string[]) {
  const fileDiffs = paths.map((path) => ({ item: { change: { path } }, heading: '', hunks: '+a\n' }));
  return toBatches(fileDiffs as FileDiff[], 6).map((batch) =>
    batch.fileDiffs.map(({ item }) => item.change.path).join(' '),
  );
}

test('a source stays with its test, and a manifest with its lockfile', () => {
  expect(packed('a.go', 'lib/b.py', 'package.json', 'tests/test_b.py', 'x.js', 'yarn.lock')).toEqual([
    'a.go',
    'lib/b.py tests/test_b.py',
    'package.json yarn.lock',
    'x.js',
  ]);
});

test('of two sources with one name, a test goes with the one in its folder', () => {
  expect(packed('src/a/index.ts', 'src/b/index.ts', 'test/b/index.test.ts')).toEqual([
    'src/a/index.ts',
    'src/b/index.ts test/b/index.test.ts',
  ]);
});

test('related files that fit in no batch are parted, and none is lost', () => {
  expect(packed('a.js', 'a.spec.js', 'a.test.js')).toEqual(['a.js a.spec.js', 'a.test.js']);
});
