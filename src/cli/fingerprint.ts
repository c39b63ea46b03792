import { fingerprint } from '../commands/fingerprint.js';
import { type ExitCode, exitCodes, unavailableError } from '../platform/errors.js';
import { writeResult } from '../platform/process.js';
import type { JsonFlag } from './options.js';
import { printJson } from './output.js';

export async function printFingerprint({ json }: JsonFlag): Promise<ExitCode> {
  const taken = await fingerprint();
  if (!taken.available) {
    if (json) printJson({ id: 'unavailable', index: null, worktree: null, diff: null, error: taken.reason });
    else writeResult('unavailable\n');
    throw unavailableError(taken.reason, taken.remedy);
  }
  const { id, index, worktree, diff } = taken;
  if (json) printJson({ id, index, worktree, diff });
  else writeResult(`${id}\n`);
  return exitCodes.done;
}
