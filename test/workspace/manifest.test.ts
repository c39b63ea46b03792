import { expect, test } from 'vitest';
import { forgetSaved, readSaved } from '../../src/workspace/index.js';
import { recordSaved } from '../../src/workspace/manifest.js';
import { WorkspaceSandbox, yes } from './support.js';

const report = { content: Buffer.from('report'), mimeType: 'text/markdown' };

async function savedAt(path: string) {
  const box = new WorkspaceSandbox();
  const { saved } = await box.save(path, { ask: async () => yes });
  const recordFile = `../manifest/${box.list('../manifest')[0]}`;
  const read = (edit = {}) => readSaved(box.options.manifestFolder, { ...saved, ...edit });
  expect(read()).toEqual(report);
  return { box, saved, recordFile, read };
}

test('a save leaves one record', async () => {
  const { box, recordFile } = await savedAt('a/b.md');
  expect(box.list('../manifest')).toHaveLength(1);
  expect(JSON.parse(box.read(recordFile))).toEqual({
    format: 1,
    repository: box.options.root,
    root: 'workspace',
    path: 'a/b.md',
    mimeType: 'text/markdown',
    size: 6,
    sha256: '845e91831319e89c4d656bdb80c278ac09a7230d61e5dfd2e1b1fbb436ac8917',
    savedAt: expect.stringMatching(/^\d{4}-.*Z$/),
  });
});

test('an edited reference reads nothing', async () => {
  const { box, read } = await savedAt('a.md');
  for (const file of ['.env', '../out/a.md']) box.write(file, 'report');
  const edits = [
    { path: '.env' },
    { path: './a.md' },
    { root: 'external' },
    { repository: box.path('../out') },
  ];
  expect(edits.map((edit) => read(edit))).toEqual(edits.map(() => undefined));
});

test.each([
  ['a/b.md', 'printf REPORT > a/b.md'],
  ['a/b.md', 'rm a/b.md'],
  ['a/b.md', 'rm a/b.md; mkdir a/b.md'],
  ['a/b.md', 'mv a/b.md a/c.md; ln -s c.md a/b.md'],
  ['a/b.md', 'mv a moved; ln -s moved a'],
  ['../out/b.md', 'mv ../out/b.md ../out/c.md; ln -s c.md ../out/b.md'],
])('%s is unavailable after `%s`', async (path, change) => {
  const { box, read } = await savedAt(path);
  box.run(change);
  expect(read()).toBeUndefined();
});

test("an external file's parent may become a link", async () => {
  const { box, read } = await savedAt('../out/a.md');
  box.run('mv ../out ../moved; ln -s moved ../out');
  expect(read()).toEqual(report);
});

test.each([
  ['"format":1', '"format":2'],
  ['"a.md"', '".env"'],
  ['}', ''],
])('a record with %s changed to %j is not used', async (from, to) => {
  const { box, recordFile, read } = await savedAt('a.md');
  box.write('.env', 'report');
  box.write(recordFile, box.read(recordFile).replace(from, to));
  expect(read()).toBeUndefined();
});

test.each([
  ...['', '/a', 'a//b', './a', 'a/../b', 'a\\b', 'a\0'].map((path) => ({ path })),
  ...['a', '/a/../b', '/a/', '/a\0'].map((path) => ({ root: 'external', path })),
  { repository: '' },
])('the shape %j is not recorded', (shape) => {
  const box = new WorkspaceSandbox();
  const reference = { repository: box.options.root, root: 'workspace', path: 'a', ...shape };
  expect(() => recordSaved(box.options.manifestFolder, reference, report)).toThrow('shape');
});

test('forgetting a record keeps its file', async () => {
  const { box, saved, read } = await savedAt('a.md');
  forgetSaved(box.options.manifestFolder, saved);
  expect([read(), box.read('a.md')]).toEqual([undefined, 'report']);
});

test('a file that cannot be recorded is kept, with a warning', async () => {
  const box = new WorkspaceSandbox();
  box.write('../manifest', '');
  expect(await box.save('a.md')).toMatchObject({
    saved: { path: 'a.md' },
    warnings: ['Item 1 of 1 was saved, but could not be recorded, so it cannot be read back.'],
  });
  expect(box.read('a.md')).toBe('report');
});
