import fs from 'node:fs';
import { expect, test } from 'vitest';
import { excludeFromGit, stopExcludingFromGit } from '../../src/git/exclude.js';
import { Sandbox } from '../support/sandbox.js';

function repository() {
  const box = new Sandbox();
  box.run('git init -q --template= repo');
  box.cwd = box.path('repo');
  const untracked = () => box.run('git ls-files -z --others --exclude-standard').split('\0').slice(0, -1);
  return { box, commonDir: box.path('.git'), untracked };
}

test.each([
  ['a.md', 'sub/a.md'],
  ['*.md', 'b.md'],
  ['a?', 'ab'],
  ['[ab]', 'a'],
  ['a\\b', 'ab'],
  ['a  ', 'a '],
  ['#a', 'a'],
  ['!a', 'a'],
  ['dir/é.md', 'dir/e.md'],
])('excluding %j hides it and leaves %j in sight', (name, neighbour) => {
  const { box, commonDir, untracked } = repository();
  box.write(name, '');
  box.write(neighbour, '');
  excludeFromGit(commonDir, name);
  expect(untracked()).toEqual([neighbour]);
  stopExcludingFromGit(commonDir, name);
  expect(untracked()).toHaveLength(2);
});

test("the line is added once, and the user's bytes stay", () => {
  const { box, commonDir } = repository();
  const bytes = () => fs.readFileSync(box.path('.git/info/exclude'), 'latin1');
  box.write('.git/info/exclude', Buffer.from('caf\xe9\r\n/mine\r\nlast', 'latin1'));
  expect(['a', 'a', 'mine'].map((name) => excludeFromGit(commonDir, name))).toEqual([true, false, false]);
  expect(bytes()).toBe('caf\xe9\r\n/mine\r\nlast\n/a\n');
  expect(['a', 'a'].map((name) => stopExcludingFromGit(commonDir, name))).toEqual([true, false]);
  expect(bytes()).toBe('caf\xe9\r\n/mine\r\nlast\n');
});

test.each(['', 'a\n*'])('the path %j is refused', (name) => {
  const { box, commonDir } = repository();
  expect(() => excludeFromGit(commonDir, name)).toThrow('Git cannot exclude the path');
  expect(box.exists('.git/info')).toBe(false);
});
