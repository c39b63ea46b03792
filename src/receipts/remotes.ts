import type { Git } from '../git/git.js';
import { usageError } from '../platform/errors.js';

/** `origin`, or else the only remote that there is. */
export async function defaultRemote(git: Git): Promise<string> {
  const names = (await git.run(['remote'])).stdout.toString().split('\n').filter(Boolean);
  const [only, other] = names.includes('origin') ? ['origin'] : names;
  if (only && !other) return only;
  throw usageError(
    'There is no remote named origin.',
    'Say where the receipts are kept with --remote NAME or --remote URL. For this repository itself: --remote .',
  );
}

/** A remote's name, or its URL without the password or token that it may hold. */
export function describeRemote(remote: string): string {
  return remote.replace(/^([a-z][a-z0-9+.-]*:\/\/)[^/]*@/i, '$1');
}
