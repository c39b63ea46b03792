import fs from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { saveFiles } from '../../src/workspace/index.js';
import { redirected, WorkspaceSandbox } from './support.js';

afterEach(() => vi.restoreAllMocks());

/** Runs an action just before the writer's next call of an `fs` function. */
function before(name: 'openSync' | 'writeFileSync', action: () => void) {
  const real = fs[name];
  vi.spyOn(fs, name).mockImplementationOnce((...args) => {
    action();
    return real(...args);
  });
}

test('whatever holds a name keeps it', async () => {
  const box = new WorkspaceSandbox();
  box.write('a.md', 'mine');
  box.link('a-1.md', '../out/missing');
  fs.mkdirSync(box.path('a-2.md'));
  expect((await box.save('a.md')).saved?.path).toBe('a-3.md');
  expect([box.read('a.md'), box.list('../out')]).toEqual(['mine', []]);
  expect(box.list()).toEqual(['a-1.md', 'a-2.md', 'a-3.md', 'a.md']);
});

test('modes are 0644 and 0755, less the umask', async () => {
  const box = new WorkspaceSandbox();
  await box.save('a/b.md');
  const modes = ['a/b.md', 'a'].map((file) => fs.statSync(box.path(file)).mode & 0o777);
  expect(modes).toEqual([0o644 & ~process.umask(), 0o755 & ~process.umask()]);
});

test('an item fails after 10,000 names, and the others are saved', async () => {
  const box = new WorkspaceSandbox();
  box.write('a.md', '');
  for (let n = 1; n < 9999; n++) fs.linkSync(box.path('a.md'), box.path(`a-${n}.md`));
  const items = ['a.md', 'a.md', undefined].map((path) => ({ path, content: '', mimeType: 'text/markdown' }));
  const results = await saveFiles(items, box.options);
  expect(results.map(({ saved, warnings }) => saved?.path ?? warnings)).toEqual([
    'a-9999.md',
    ['Item 2 of 3 (text/markdown, generated-2) was not saved: every name for it is taken.'],
    'generated-3.md',
  ]);
});

test.each([
  [undefined, 'there is no workspace'],
  ['', 'there is no workspace'],
  ['gone', 'the location is gone'],
])('the root %j fails the item', async (root, reason) => {
  const box = new WorkspaceSandbox();
  expect(
    await box.save('a.md', { root: root && box.path(root) }, { mimeType: 'a b/c', name: 'Review' }),
  ).toEqual({
    warnings: [`Item 1 of 1 (application/octet-stream, Review) was not saved: ${reason}.`],
  });
});

test.each([
  ['EACCES', 'the location is not writable'],
  ['EIO', 'try again with debugging on to see why'],
])('a write that fails with %s leaves nothing, and only the log has the error', async (code, reason) => {
  const box = new WorkspaceSandbox();
  vi.spyOn(fs, 'renameSync').mockImplementation(() => {
    throw Object.assign(new Error('raw error'), { code });
  });
  const debug = vi.fn();
  expect(await box.save('a.md', { debug })).toEqual({
    warnings: [`Item 1 of 1 (text/markdown, generated-1) was not saved: ${reason}.`],
  });
  expect(box.list()).toEqual([]);
  expect(debug).toHaveBeenCalledWith('Saving item 1 to "a.md": Error: raw error');
});

test('a parent that becomes a link after the check is noticed', async () => {
  const box = new WorkspaceSandbox();
  before('openSync', () => {
    fs.rmdirSync(box.path('sub'));
    box.link('sub', '../out');
  });
  expect((await box.save('sub/a.md')).warnings).toEqual(redirected('a.md', 'escapes the workspace'));
  expect(box.list('../out')).toEqual([]);
});

test('what someone else writes over the claim is kept', async () => {
  const box = new WorkspaceSandbox();
  before('writeFileSync', () => box.write('a.md', 'theirs'));
  await box.save('a.md');
  expect(box.list().map((name) => [name, box.read(name)])).toEqual([
    ['a-1.md', 'report'],
    ['a.md', 'theirs'],
  ]);
});
