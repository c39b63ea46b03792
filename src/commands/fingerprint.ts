import type { Place } from '../check/session.js';
import type { Fingerprint } from '../fingerprint/fingerprint.js';
import { takeSnapshot } from '../fingerprint/snapshot.js';
import { withGit } from '../git/open.js';
import { toGateError } from '../platform/errors.js';

/** Only being outside a worktree is an error. Any other failure is an unavailable fingerprint. */
export async function fingerprint({
  cwd = process.cwd(),
  env = process.env,
}: Place = {}): Promise<Fingerprint> {
  try {
    return (await withGit({ cwd, env }, {}, takeSnapshot)).fingerprint;
  } catch (error) {
    const { kind, message, remedy } = toGateError(error);
    if (kind === 'usage') throw error;
    return { available: false, reason: message, remedy };
  }
}
