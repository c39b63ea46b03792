import { expect, test } from 'vitest';
import { Arguments } from '../../../src/agents/shell/options.js';

const spec = 'a|all amend m|message= S|gpg-sign? n|no-verify verbose';

test.each([
  ['-amx y', 'all message=x', 'y'],
  ['-m -n', 'message=-n', ''],
  ['-Sn -S key', 'gpg-sign=n gpg-sign', 'key'],
  ['--mess=a=b --am', 'message=a=b amend', ''],
  ['--a --no-ver --no-veri', '--a --no-ver no-verify', ''],
  ['x --verify -- -n', 'verify', 'x -n'],
  ['- -z', '-z', '-'],
])('`%s` has the options `%s` and the operands `%s`', (typed, options, operands) => {
  const read = new Arguments(typed.split(' '), spec);
  expect(read.options.map(({ name, value }) => (value ? `${name}=${value}` : name)).join(' ')).toBe(options);
  expect(read.operands.join(' ')).toBe(operands);
});

test('the last of two opposites counts', () => {
  expect(new Arguments(['-n', '--verify'], spec).has('no-verify')).toBe(false);
  expect(new Arguments(['--no-all', '-a'], spec).has('all')).toBe(true);
});
