import { sweepScratch } from '../platform/scratch.js';
import { treeOf } from './commits.js';
import type { Git } from './git.js';
import { readFolder } from './trees.js';

/** Work that costs nothing while a slow git runs. What fails here fails again where it is needed. */
export async function useTheWait(git: Git): Promise<void> {
  git.warmUp();
  sweepScratch();
  try {
    const head = await git.info('HEAD');
    await readFolder(git, await treeOf(git, head?.oid));
  } catch {}
}
