import fs from 'node:fs';
import path from 'node:path';
import type { FileVersion, GitPath, Version } from '../gate/change.js';
import type { Git } from '../git/git.js';
import { fields, terminated } from '../git/run.js';
import { statFile } from '../git/worktree.js';
import { digest } from '../platform/digest.js';
import { ifPossible } from '../platform/errors.js';
import { writeAtomic } from '../state/files.js';
import { stateLayout } from '../state/layout.js';
import { hashFiles } from './hash-files.js';

const leastRemembered = 8 * 1024 * 1024;
// A file that changed this recently could change again and keep its times.
const coarsestClock = 2000;

/**
 * Like `hashFiles`, but a large file is read only once for as long as it stays untouched, just as git
 * reads a tracked one. Otherwise a data set that lies around would hold up every check.
 */
export async function hashFilesOnce(git: Git, files: FileVersion[]): Promise<Map<GitPath, Version>> {
  const notes = await notesFor(git, files);
  const known = new Map<GitPath, Version>();
  for (const [file, note] of notes) {
    const version = ifPossible(() => fs.readFileSync(note, 'latin1'));
    if (version && /^\d{6}:(\w{40}|\w{64})$/.test(version)) known.set(file, version as Version);
  }
  const hashed = await hashFiles(
    git,
    files.filter((file) => !known.has(file.path)),
  );
  for (const [file, note] of notes) {
    const version = hashed.get(file);
    if (version) ifPossible(() => writeAtomic(note, version));
  }
  return new Map([...known, ...hashed]);
}

/** Where the version of each large file is noted. The name is a digest of all that the version depends on. */
async function notesFor(git: Git, files: FileVersion[]): Promise<Map<GitPath, string>> {
  const large = files.flatMap((file) => {
    const stats = statFile(git.repo, file.path);
    if (!stats || stats.size < leastRemembered || Date.now() - stats.ctimeMs < coarsestClock) return [];
    return { ...file, stamp: [stats.dev, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs] };
  });
  if (large.length === 0) return new Map();

  const names = large.map((file) => file.path);
  const [attributes, settings] = await Promise.all([
    git.run(['check-attr', '--all', '-z', '--stdin'], { input: terminated(names, '\0') }),
    git.run(['config', '--get-regexp', '^(core|filter|lfs)\\.']),
  ]);
  const conversion = digest(Buffer.concat([attributes.stdout, settings.stdout]));
  const filtered = filesWithOwnFilter(attributes.stdout);
  const folder = stateLayout(git.repo.commonDir).largeFiles;
  return new Map(
    large
      .filter((file) => !filtered.includes(file.path))
      .map((file) => [file.path, path.join(folder, digest(JSON.stringify([file, conversion])))]),
  );
}

/** A filter is a program, which may give another result tomorrow. That of LFS never does. */
function filesWithOwnFilter(attributes: Buffer): string[] {
  // Each attribute is three fields: a path, a name and a value.
  return fields(attributes, '\0').filter(
    (_, index, all) => index % 3 === 0 && all[index + 1] === 'filter' && all[index + 2] !== 'lfs',
  );
}
