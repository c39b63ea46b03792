import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { appendEntry } from '../../../src/commands/ledger-library.js';
import { discardUnpublished, editLedger, replaceLedger } from '../../../src/ledger/write/edit.js';
import { sample, sampleText, scratchLedger } from '../scratch.js';

afterEach(() => vi.restoreAllMocks());

test.each([0o600, 0o666, 0o755])('mode %i is kept', async (mode) => {
  const { file, options } = scratchLedger('');
  fs.chmodSync(file, mode);
  await appendEntry(file, sample, options);
  expect(fs.statSync(file).mode & 0o777).toBe(mode);
});

test.each(['', undefined])('a chain of symlinks survives, and its target (%j) is written', async (before) => {
  const { root, file, options, text } = scratchLedger(before);
  fs.symlinkSync('project/docs/deferred-work.md', path.join(root, 'inner'));
  fs.symlinkSync('inner', path.join(root, 'outer'));
  await appendEntry(path.join(root, 'outer'), sample, options);
  expect(text()).toBe(sampleText());
  expect(fs.realpathSync(path.join(root, 'outer'))).toBe(file);
});

test('a symlink loop is an error', async () => {
  const { root, options } = scratchLedger();
  fs.symlinkSync('loop', path.join(root, 'loop'));
  await expect(appendEntry(path.join(root, 'loop'), sample, options)).rejects.toThrow('ELOOP');
});

test('the text is flushed and closed before it is renamed', () => {
  const { file } = scratchLedger('old');
  const spies = ['writeFileSync', 'fsyncSync', 'closeSync', 'renameSync'].map((name) => vi.spyOn(fs, name));
  replaceLedger(file, 'new', () => true);
  const order = spies.map(({ mock }) => mock.invocationCallOrder[0]);
  expect(order).toEqual(order.filter(Boolean).sort((a, b) => a - b));
});

test.each(['chmodSync', 'fsyncSync', 'renameSync'])(
  'a failure of %s leaves the old file and no litter',
  async (call) => {
    const { folder, file, options, text } = scratchLedger('old');
    vi.spyOn(fs, call).mockImplementation(() => {
      throw new Error('disk full');
    });
    await expect(appendEntry(file, sample, options)).rejects.toThrow('disk full');
    expect([text(), fs.readdirSync(folder), fs.readdirSync(options.lockFolder)]).toEqual([
      'old',
      ['deferred-work.md'],
      [],
    ]);
  },
);

test("a writer clears away an earlier one's unpublished text, and nothing else", async () => {
  const { folder, file, options } = scratchLedger('');
  const others = ['.deferred-work.md.swp', '.other.md.unpublished-1', 'deferred-work.md.1'];
  for (const name of [...others, '.deferred-work.md.unpublished-1'])
    fs.writeFileSync(path.join(folder, name), '');
  await appendEntry(file, sample, options);
  expect(fs.readdirSync(folder).sort()).toEqual([...others, 'deferred-work.md'].sort());
});

test('a writer whose lock was taken over writes nothing', async () => {
  const { file, options, text } = scratchLedger('old');
  const stalled = editLedger(file, options, (draft) => {
    fs.rmSync(options.lockFolder, { recursive: true });
    draft.append(sample, []);
  });
  await expect(stalled).rejects.toMatchObject({
    message: 'This write stalled and another writer took over the ledger, so it was not made.',
    remedy: 'Run the command again.',
  });
  expect(text()).toBe('old');
});

test('nor does one that is overtaken between its last check and its rename', () => {
  const { file, text } = scratchLedger('old');
  const overtaken = () => {
    discardUnpublished(file);
    return true;
  };
  expect(() => replaceLedger(file, 'new', overtaken)).toThrow('ENOENT');
  expect(text()).toBe('old');
});

test('unpublished text that its own writer has just removed is no error', () => {
  const { file, text } = scratchLedger('old');
  vi.spyOn(fs, 'readdirSync').mockReturnValueOnce(['.deferred-work.md.unpublished-1']);
  discardUnpublished(file);
  expect(text()).toBe('old');
});
