import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSaved } from '../../src/workspace/index.js';
import { redirected, WorkspaceSandbox } from './support.js';

test.each([
  ['a/b/report.md', 'a/b/report.md'],
  ['a\\b.md', 'a/b.md'],
  ['a/../b.md', 'b.md'],
  ['~notes.md', '~notes.md'],
  ['..a/b.md', '..a/b.md'],
  ['<root>/ws/a/b.md', 'a/b.md'],
  ['<root>/alias/a/b.md', 'a/b.md'],
  ['~/../ws/b.md', 'b.md'],
  [' a. /b<c>\n?.md. ', 'a/b-c---.md'],
  ['report..md', 'report.md'],
  ['report', 'report.md'],
  ['report.MARKDOWN', 'report.MARKDOWN'],
  ['.env', '.env.md'],
  ['console.md', 'console.md'],
  ['new/', 'new/generated-1.md'],
  ['docs', 'docs/generated-1.md'],
  ['linked/a.md', 'docs/a.md'],
  ['.', 'generated-1.md'],
  [undefined, 'generated-1.md'],
])('%j is saved as %j with no question or warning', async (requested, path) => {
  const box = new WorkspaceSandbox();
  fs.mkdirSync(box.path('docs'));
  box.link('linked', 'docs');
  box.link('../alias', 'ws');
  const saved = { repository: box.options.root, root: 'workspace', path };
  expect(await box.save(requested)).toEqual({ saved, warnings: [] });
  expect(box.read(path)).toBe('report');
});

test.each([
  ['.git/hooks/a.md', 'a.md', 'is unusable'],
  ['sub/.GIT./a.md', 'a.md', 'is unusable'],
  ['.claude/commands/a.md', 'a.md', 'is unusable'],
  ['.git', 'generated-1.md', 'is unusable'],
  ['to-git/a.md', 'a.md', 'is unusable'],
  ['.cursor/a.md', 'a.md', 'is unusable'],
  ['nul/a.md', 'a.md', 'is unusable'],
  ['Com1.tar.md', 'generated-1.md', 'is unusable'],
  ['.../a.md', 'a.md', 'is unusable'],
  ['..md', 'generated-1.md', 'is unusable'],
  ['a\ud800.md', 'generated-1.md', 'is unusable'],
  ['file/a.md', 'a.md', 'is unusable'],
  ['dangling/a.md', 'a.md', 'is unusable'],
  ['é'.repeat(128), 'generated-1.md', 'is unusable'],
  ['a'.repeat(255), 'generated-1.md', 'is unusable'],
  ['a/'.repeat(3000), 'generated-1.md', 'is unusable'],
  ['to-out/new/a.md', 'a.md', 'escapes the workspace'],
  ['<root>/ws/to-out/a.md', 'a.md', 'escapes the workspace'],
])('a bad path is redirected without a question (%#)', async (requested, name, cause) => {
  const box = new WorkspaceSandbox();
  box.write('.git/HEAD', '');
  box.write('file', '');
  box.link('to-git', '.git');
  box.link('.cursor', '.');
  box.link('to-out', '../out');
  box.link('dangling', '../out/missing');
  const before = box.list();
  const questions = [];
  const result = await box.save(requested, { ask: (question) => questions.push(question) });
  expect([result.warnings, questions]).toEqual([redirected(name, cause), []]);
  expect([box.list(), box.list('.git'), box.list('../out')]).toEqual([
    [...before, name].sort(),
    ['HEAD'],
    [],
  ]);
  expect(box.read(name)).toBe('report');
});

test.each([
  [' Review ', 'Review.md'],
  ['../a\\<b>\x7f', '__a__b__.md'],
  ['€'.repeat(50), `${'€'.repeat(42)}.md`],
  ['CON', 'generated-1.md'],
])('the display name %j gives %j', async (name, path) => {
  expect((await new WorkspaceSandbox().save(undefined, {}, { name })).saved?.path).toBe(path);
});

test.each([
  ['a.JPEG', 'Image/JPEG; q=1', 'a.JPEG', undefined],
  ['a', 'application/sarif+json', 'a.sarif', undefined],
  ['a.sarif.json', 'application/sarif+json', 'a.sarif.json', undefined],
  ['a.sh', 'text/html', 'a.html', 'Saved as a.html, because .sh does not fit text/html.'],
  ['a.xyz', 'application/x-unknown', 'a.xyz', undefined],
  ['a', 'constructor', 'a.bin', undefined],
])('%s of type %s is saved as %s', async (requested, mimeType, path, notice) => {
  const result = await new WorkspaceSandbox().save(requested, {}, { mimeType });
  expect([result.saved?.path, result.notice, result.warnings]).toEqual([path, notice, []]);
});

test('any path and name lands in the workspace and can be read back', async () => {
  const box = new WorkspaceSandbox();
  box.link('link', '../out');
  const pieces = ['/', '\\', '..', '.', ' ', 'link', '.git', 'NUL', '\0', '.md', '\u202e'.repeat(80)];
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 2 })),
  });
  const property = fc.asyncProperty(text, text, async (path, name) => {
    const { saved, warnings } = await box.save(`./${path}`, {}, { name });
    expect(saved?.root).toBe('workspace');
    expect(readSaved(box.options.manifestFolder, saved)?.content.toString()).toBe('report');
    expect(Buffer.byteLength(warnings.join(''))).toBeLessThanOrEqual(512);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
  expect([box.list('../out'), box.exists('.git')]).toEqual([[], false]);
});
