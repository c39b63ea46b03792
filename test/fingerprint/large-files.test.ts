import fs from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { fingerprint } from '../../src/commands/fingerprint.js';
import { Project } from '../support/project.js';

const large = 8 * 1024 * 1024;
const notes = '.git/review-gate/cache/large-files';

afterEach(() => vi.useRealTimers());

/** A project with an untracked file, under a stand-in for LFS that counts how often git reads it. */
function withData({ size = large, age = 2000, init = '' } = {}) {
  const project = new Project({ gated: false, init });
  project.run(
    `git config filter.lfs.clean 'echo >> ../reads; cat'; echo "data* filter=lfs" > .git/info/attributes`,
  );
  project.write('data', Buffer.alloc(size, 'x\r\n'));
  project.write('small', 'small\n');
  const wait = () => vi.setSystemTime(Math.floor(fs.statSync(project.path('data')).ctimeMs) + 1 + age);
  wait();

  /** Takes a fingerprint, holds it against git's own tree, and tells whether the file was read for it. */
  const isRead = async () => {
    project.write('../reads', '');
    const { worktree } = await fingerprint({ cwd: project.cwd, env: project.env });
    const reads = project.read('../reads');
    expect(worktree).toBe(
      project.run('export GIT_INDEX_FILE=../own; rm -f ../own; git add -A; git write-tree'),
    );
    return reads !== '';
  };
  return { project, isRead, wait };
}

test.each(['sha1', 'sha256'])(
  'a large file is read once under %s, whatever else is configured',
  async (hash) => {
    const { project, isRead } = withData({ init: `--object-format=${hash}` });
    expect([await isRead(), await isRead()]).toEqual([true, false]);
    project.run('git config user.name Other');
    expect(await isRead()).toBe(false);
  },
);

test.each([
  ['a smaller one', { size: large - 1 }],
  ['one that has only just changed', { age: 1990 }],
])('%s is read each time', async (_, options) => {
  const { project, isRead } = withData(options);
  expect([await isRead(), await isRead()]).toEqual([true, true]);
  expect(project.exists('.git/review-gate')).toBe(false);
});

test.each([
  ['an edit that keeps its size and time', 'touch -r data ../time; printf y 1<> data; touch -r ../time data'],
  ['a new attribute', 'echo "data text" >> .git/info/attributes'],
  ['a new setting', 'git config core.autocrlf input'],
  ['a new filter', `git config filter.lfs.clean 'echo >> ../reads; tr x y'`],
  [
    'a note that was cut short',
    `for note in ${notes}/*; do head -c 46 $note > ../cut; mv ../cut $note; done`,
  ],
  ['junk after a note', `for note in ${notes}/*; do printf 0 >> $note; done`],
  ['junk before a note', `sed -i s/^/0/ ${notes}/*`],
])('it is read again after %s', async (_, script) => {
  const { project, isRead, wait } = withData();
  await isRead();
  project.run(script);
  wait();
  expect([await isRead(), await isRead()]).toEqual([true, false]);
});

test('a cache that cannot be written only costs time', async () => {
  const { project, isRead } = withData();
  project.write('.git/review-gate', 'no folder');
  expect([await isRead(), await isRead()]).toEqual([true, true]);
});

test('a file under any other filter is read each time, and does not affect the rest', async () => {
  const { project, isRead, wait } = withData();
  project.run(`git config filter.own.clean 'sh ../own.sh'; echo "other filter=own" >> .git/info/attributes
    echo cat > ../own.sh; cp data other; touch data`);
  wait();
  await isRead();
  project.run('echo tr x y > ../own.sh');
  expect(await isRead()).toBe(false);
});
