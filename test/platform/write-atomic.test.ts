import fs from 'node:fs';
import path from 'node:path';
import { dirSync } from 'tmp-promise';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { writeAtomic } from '../../src/platform/write-atomic.js';

afterEach(() => vi.restoreAllMocks());

test.each([
  ['win32', 3, 'new'],
  ['win32', 100, 'old'],
  ['linux', 1, 'old'],
])('on %s, a rename that is refused %i times leaves the %s text and no draft', (platform, refusals, text) => {
  const { name: folder, removeCallback } = dirSync({ unsafeCleanup: true });
  onTestFinished(removeCallback);
  const file = path.join(folder, 'file');
  fs.writeFileSync(file, 'old');
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
  const rename = vi.spyOn(fs, 'renameSync');
  for (let times = 0; times < refusals; times++) {
    rename.mockImplementationOnce(() => {
      throw Object.assign(new Error('in use'), { code: 'EPERM' });
    });
  }
  if (text === 'new') writeAtomic(file, 'new');
  else expect(() => writeAtomic(file, 'new')).toThrow('in use');
  expect([fs.readFileSync(file, 'utf8'), fs.readdirSync(folder)]).toEqual([text, ['file']]);
});
