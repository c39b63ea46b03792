import fs from 'node:fs';
import { throwawaySettings } from '../fingerprint/throwaway-index.js';
import { beforeOf, type FileVersion, type GitPath, pathBytes, toVersion } from '../gate/change.js';
import { hasSecretName } from '../gate/secrets.js';
import { largestLoose } from '../gate/withheld.js';
import { parseRawDiff } from '../git/diff.js';
import type { Git } from '../git/git.js';
import { fields, isNotDownloaded, offline, runGit } from '../git/run.js';
import { type Sample, sampleFile } from '../git/worktree.js';
import { ifPossible } from '../platform/errors.js';

const commitsSearched = 1000;

/** The files with a secret's name that these commits hold, or that their recent history has removed. */
export async function committedSecrets(git: Git, commits: string[]): Promise<FileVersion[]> {
  if (commits.length === 0) return [];
  const lists = await Promise.all([removedFiles(git, commits), ...commits.map((oid) => filesOf(git, oid))]);
  return lists.flat().filter(({ path }) => hasSecretName(path));
}

async function filesOf(git: Git, commit: string): Promise<FileVersion[]> {
  const { stdout } = await git.runOnObjects(['ls-tree', '-r', '-z', '--full-tree', commit]);
  return fields(stdout, '\0').flatMap((entry) => {
    const path = entry.slice(entry.indexOf('\t') + 1) as GitPath;
    if (!hasSecretName(path)) return [];
    const [mode = '', , oid = ''] = entry.split(/[ \t]/, 3);
    return { path, version: toVersion(mode, oid) };
  });
}

async function removedFiles(git: Git, commits: string[]): Promise<FileVersion[]> {
  const recent = await git.runOnObjects(['rev-list', `--max-count=${commitsSearched}`, ...commits, '--']);
  const args = [
    'diff-tree',
    '--stdin',
    '-r',
    '-z',
    '--raw',
    '--no-abbrev',
    '--no-renames',
    '--diff-filter=D',
  ];
  // Old trees are not worth a download each.
  const offlineGit = { ...git.place, env: { ...git.place.env, ...offline, GIT_INDEX_FILE: git.newIndex() } };
  try {
    const { stdout } = await runGit(args, offlineGit, { input: recent.stdout });
    return parseRawDiff(stdout).flat().map(beforeOf);
  } catch (error) {
    if (isNotDownloaded(error)) return [];
    throw error;
  }
}

/**
 * The files with a secret's name in the worktree, ignored ones included. Of a folder that git tracks
 * nothing in, such as `node_modules`, only the top is searched.
 */
export async function secretsOnDisk(git: Git): Promise<Sample[]> {
  if (!git.repo.hasWorktree) return [];
  const { stdout } = await git.run(['ls-files', '-z', '--cached', '--others', '--directory'], {
    index: git.repo.indexFile,
    config: throwawaySettings(git),
  });
  return (fields(stdout, '\0') as GitPath[]).flatMap((path) =>
    path.endsWith('/') ? secretsInFolder(git, path) : readSecret(git, path),
  );
}

/** `folder` ends in a slash. */
export function secretsInFolder(git: Git, folder: GitPath): Sample[] {
  const onDisk = Buffer.concat([Buffer.from(`${git.repo.top}/`), pathBytes(folder)]);
  const names = ifPossible(() => fs.readdirSync(onDisk, 'latin1')) ?? [];
  return names.flatMap((name) => readSecret(git, (folder + name) as GitPath));
}

/** What this user cannot read, they cannot have copied. */
function readSecret({ repo }: Git, path: GitPath): Sample[] {
  const sample = hasSecretName(path) && ifPossible(() => sampleFile(repo, path, () => largestLoose));
  return sample ? [sample] : [];
}
