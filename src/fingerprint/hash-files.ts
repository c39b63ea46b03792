import fs from 'node:fs';
import { absent, type FileVersion, type GitPath, type Version } from '../gate/change.js';
import type { Git } from '../git/git.js';
import { terminated } from '../git/run.js';
import { decodeIndex, encodeIndex } from './small-index.js';
import { throwawaySettings } from './throwaway-index.js';

const settings = [
  // Each of these lets git skip a file that it believes to be unchanged.
  'core.fsmonitor=false',
  'core.ignoreStat=false',
  // The small index is no part of a sparse checkout.
  'core.sparseCheckout=false',
  // A warning about line ends is for `git add` to give.
  'core.safecrlf=false',
  // Streams a large file where git would map it whole, and spends no time on packing it.
  'core.bigFileThreshold=16m',
  'core.looseCompression=0',
  'pack.compression=0',
];

/**
 * The version that `git add` would give each file. It runs on an index that holds these files
 * alone, so the size of the repository costs nothing.
 *
 * `files` are as the real index has them, which decides modes and line ends under some settings.
 * Content is stored only with `keepContent`, and then in the scratch folder.
 */
export async function hashFiles(
  git: Git,
  files: FileVersion[],
  { keepContent = false } = {},
): Promise<Map<GitPath, Version>> {
  const versions = new Map<GitPath, Version>(files.map(({ path }) => [path, absent]));
  if (files.length === 0) return versions;
  const index = git.newIndex();
  fs.writeFileSync(
    index,
    encodeIndex(
      files.filter(({ version }) => version !== absent),
      git.repo.hash,
    ),
  );
  const storing = keepContent ? [] : ['--info-only'];
  const input = terminated([...versions.keys()], '\0');
  await git.run(['update-index', '--add', '--remove', ...storing, '-z', '--stdin'], {
    index,
    config: [...throwawaySettings(git), ...settings],
    input,
  });
  for (const { path, version } of decodeIndex(fs.readFileSync(index), git.repo.hash)) {
    versions.set(path, version);
  }
  return versions;
}
