import fs from 'node:fs';
import path from 'node:path';
import { type FileVersion, type GitPath, oidOf, pathBytes } from '../gate/change.js';
import { errorCode } from '../platform/errors.js';
import { makeObject } from './loose-object.js';
import type { Repository } from './repository.js';

/** The start of a file's content, and the size of all of it. */
export interface Sample {
  size: number;
  bytes: Buffer;
}

/** Reads a file as it is on disk, with no filter. A link or a folder has no content here. */
export function sampleFile(
  repo: Repository,
  file: GitPath,
  most: (size: number) => number,
): Sample | undefined {
  const stats = statFile(repo, file);
  if (!stats) return undefined;
  const bytes = Buffer.allocUnsafe(Math.min(stats.size, most(stats.size)));
  const descriptor = fs.openSync(nameOnDisk(repo, file), 'r');
  try {
    return { size: stats.size, bytes: bytes.subarray(0, fs.readSync(descriptor, bytes)) };
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A version's content, if the file on disk is that byte for byte. It is not where git converts the file. */
export function readIfExactly(repo: Repository, file: FileVersion, most: number): Buffer | undefined {
  const bytes = sampleFile(repo, file.path, () => most)?.bytes;
  return bytes && makeObject(repo.hash, 'blob', bytes).oid === oidOf(file.version) ? bytes : undefined;
}

/** Nothing, unless it is a regular file. */
export function statFile(repo: Repository, file: GitPath): fs.Stats | undefined {
  try {
    const stats = fs.lstatSync(nameOnDisk(repo, file), { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch (error) {
    // A folder on the way has become a file.
    if (errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

function nameOnDisk(repo: Repository, file: GitPath): Buffer {
  return Buffer.concat([Buffer.from(repo.top + path.sep), pathBytes(file)]);
}
