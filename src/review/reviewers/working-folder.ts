import fs from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { digest } from '../../platform/digest.js';
import { userCache } from '../../platform/programs/environment.js';

/**
 * A folder that holds the given files, for a vendor's program to run in. It is in the user's cache:
 * these programs load settings from parent folders, and anyone can write to /tmp. It is named for its
 * content and kept, because they also keep state for each folder that they have seen.
 */
export async function workingFolder(
  name: string,
  files: Record<string, string>,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const key = digest(JSON.stringify(files), 12);
  const folder = path.join(userCache(env), `${name}-${key}`);
  await fs.mkdir(folder, { recursive: true, mode: 0o700 });
  for (const [relative, content] of Object.entries(files)) {
    const file = path.join(folder, relative);
    await fs.mkdir(path.dirname(file), { recursive: true });
    await writeFileAtomic(file, content);
  }
  return folder;
}
