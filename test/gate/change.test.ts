import { expect, test } from 'vitest';
import {
  afterOf,
  beforeOf,
  byPath,
  hasBlob,
  isRegularFile,
  modeOf,
  pathBytes,
  pathText,
  toGitPath,
  toVersion,
} from '../../src/gate/change.js';
import { Debt, netOf } from '../../src/gate/debt.js';
import { isCheckpoint } from '../../src/gate/policy.js';
import { change, file, version } from './build.js';

test('a path keeps its bytes', () => {
  expect(pathBytes(toGitPath('é'))).toEqual(Buffer.from([0xc3, 0xa9]));
  expect(pathText(toGitPath('é/漢'))).toBe('é/漢');
});

test('paths sort by their bytes', () => {
  const [a, b] = [file('x', 'B'), file('x', 'a')];
  expect([byPath(a, b), byPath(b, a), byPath(a, a)]).toEqual([-1, 1, 0]);
});

test.each([
  ['000000', undefined, false, false],
  ['100644', '100644', true, true],
  ['100755', '100755', true, true],
  ['120000', '120000', true, false],
  ['160000', '160000', false, false],
])('a version of mode %s', (gitMode, mode, blob, regular) => {
  const known = toVersion(gitMode, 'abc');
  expect([modeOf(known), hasBlob(known), isRegularFile(known)]).toEqual([mode, blob, regular]);
});

test('a change has two ends', () => {
  expect([beforeOf(change('a', 'b')), afterOf(change('a', 'b'))]).toEqual([file('a'), file('b')]);
});

test('a change over debt starts where the debt does, and keeps any conflict in either', () => {
  const conflicted = (subject) => ({ ...subject, conflicted: true });
  expect(netOf(change('b', 'c'), new Debt([change('a', 'b', 'other.js')])).before).toBe(version('b'));
  expect(netOf(change('b', 'c'), new Debt([change('a', 'b')]))).toEqual(change('a', 'c'));
  expect(netOf(conflicted(change('b', 'c')), new Debt([change('a', 'b')]))).toEqual(
    conflicted(change('a', 'c')),
  );
  expect(netOf(change('b', 'c'), new Debt([conflicted(change('a', 'b'))]))).toEqual(
    conflicted(change('a', 'c')),
  );
});

test.each([
  ['wip', 'WIP', true],
  ['wip', 'wip: half done', true],
  ['wip', '[WIP] half done', true],
  ['wip', 'Wipe the cache', false],
  ['wip', 'wip2', false],
  ['wip', 'Finish the WIP', false],
  ['wip', '1 WIP', false],
  ['off', 'WIP', false],
  ['wip', 'Удалить WIP', false],
  ['wip', 'wipé', false],
  ['all', 'anything', true],
] as const)('with checkpoints %s, %j is one: %s', (setting, subject, is) => {
  expect(isCheckpoint(setting, subject)).toBe(is);
});
