import fs from 'node:fs';
import { hasBlob, oidOf, type Version } from '../gate/change.js';
import type { GitObject } from '../git/cat-file.js';
import type { Git } from '../git/git.js';
import { looseBytes, looseFile } from '../git/loose-object.js';
import { ifPossible } from '../platform/errors.js';
import { mapLimited } from '../platform/map-limited.js';
import { writeAtomic } from './files.js';
import type { StateLayout } from './layout.js';

const largestKept = 8 * 1024 * 1024;

/**
 * Copies blobs into the state, where `git gc` cannot reach them. A later diff or replay starts from
 * them; without one, more is shown again, and nothing passes that should not.
 */
export async function keepBlobs(git: Git, layout: StateLayout, versions: Version[]): Promise<void> {
  await mapLimited([...new Set(versions.filter(hasBlob).map(oidOf))], async (oid) => {
    const file = looseFile(layout.objects, oid);
    if (ifPossible(() => refresh(file))) return;
    const size = (await git.info(oid))?.size;
    if (size === undefined || size > largestKept) return;
    // The original may be for its owner alone, even where the repository is shared.
    writeAtomic(file, looseBytes(await git.read(oid)), { isPrivate: true });
  });
}

/** Pruning spares what is fresh, and the record that needs this one is still to be written. */
function refresh(file: string): true {
  fs.utimesSync(file, new Date(), new Date());
  return true;
}

/** Keeps a commit that no ref holds, so that a refusal can name it. Its tree is in the user's store. */
export function keepCommit(layout: StateLayout, commit: GitObject): void {
  writeAtomic(looseFile(layout.objects, commit.oid), looseBytes(commit));
}
