import { unavailableError } from '../errors.js';
import {
  absent,
  type FileVersion,
  type GitPath,
  modeOf,
  oidOf,
  toVersion,
  type Version,
} from '../gate/change.js';
import type { Git } from '../git/git.js';
import { fields, terminated } from '../git/run.js';
import { newIndex, throwawaySettings } from './throwaway-index.js';

const settings = [
  ...throwawaySettings,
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
  const index = newIndex(git);
  const run = async (args: string[], lines: string[]): Promise<Buffer> =>
    (await git.run(args, { index, config: settings, input: terminated(lines, '\0') })).stdout;

  const seeds = files
    .filter(({ version }) => version !== absent)
    .map(({ path, version }) => `${modeOf(version)} ${oidOf(version)}\t${path}`);
  if (seeds.length > 0) await run(['update-index', '-z', '--index-info'], seeds);
  const storing = keepContent ? [] : ['--info-only'];
  await run(
    ['update-index', '--add', '--remove', '--replace', ...storing, '-z', '--stdin'],
    [...versions.keys()],
  );

  for (const entry of fields(await run(['ls-files', '--stage', '-z'], []), '\0')) {
    const [, mode, oid, path] = /^(\d{6}) (\w+) 0\t(.+)$/s.exec(entry) ?? [];
    if (!mode || !oid) throw unavailableError(`git ls-files printed something unexpected: ${entry}`);
    versions.set(path as GitPath, toVersion(mode, oid));
  }
  return versions;
}
