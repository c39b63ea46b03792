import type { Git } from '../../git/git.js';
import type { Masker } from './masker.js';

export type { Masker };

/**
 * What stands between the repository and all that leaves it. Use one for all that one reader is given,
 * so that a number means one value. The rules are a bundle of their own, loaded only here.
 */
export async function loadMasker(): Promise<Masker> {
  const { Masker } = await import('./masker.js');
  return new Masker();
}

const maskers = new WeakMap<Git, Promise<Masker>>();

/** The one for all that a command sends out of this repository. */
export function maskerOf(git: Git): Promise<Masker> {
  const masker = maskers.get(git) ?? loadMasker();
  maskers.set(git, masker);
  return masker;
}

/** What a reviewer is told beside the diff, which `render` has masked. */
export function maskBrief<Brief extends { diff: string }>(masker: Masker, { diff, ...rest }: Brief): Brief {
  return { ...masker.data(rest), diff } as Brief;
}

export function hasMasks(text: string): boolean {
  return /\[secret \d+\]/.test(text);
}

/** For a reviewer that is shown some. */
export const aboutMasks =
  '"[secret N]" masks a likely credential that is written out in the file. The same number is the same value. Report a mask that is run, or used as anything but a credential.';
