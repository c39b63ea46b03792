import fs from 'node:fs';
import { expect, test } from 'vitest';
import { decodeIndex, encodeIndex } from '../../src/fingerprint/small-index.js';
import { toGitPath } from '../../src/gate/change.js';
import { Sandbox } from '../support/sandbox.js';

test.each([
  ['sha1', 40],
  ['sha256', 64],
] as const)('a %s index is, byte for byte, the one that git writes', (hash, digits) => {
  const box = new Sandbox();
  const oid = 'ab'.repeat(digits / 2);
  // Lengths on both sides of the padding, and one past what the flags can count.
  const names = ['a', 'bb', 'c/cc', `d/${'long/'.repeat(900)}end`, 'é'];
  const lines = names.map((name) => `100755 ${oid}\t${name}\n`).join('');
  box.run(`git init -q --object-format=${hash} repo && git -C repo update-index --index-info`, lines);
  const gits = fs.readFileSync(box.path('repo/.git/index'));
  const files = names.map((name) => ({ path: toGitPath(name), version: `100755:${oid}` as const }));

  expect(encodeIndex(files.toReversed(), hash)).toEqual(gits);
  expect(decodeIndex(gits, hash)).toEqual(files);
});

test('an index of another version is not guessed at', () => {
  expect(() => decodeIndex(Buffer.from('DIRC\0\0\0\x04\0\0\0\0'), 'sha1')).toThrow(
    'in a form that is not understood',
  );
});
