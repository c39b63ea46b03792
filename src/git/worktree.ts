import fs from 'node:fs';
import path from 'node:path';
import { type GitPath, pathBytes } from '../gate/change.js';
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
  const name = Buffer.concat([Buffer.from(repo.top + path.sep), pathBytes(file)]);
  const stats = fs.lstatSync(name, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  const bytes = Buffer.allocUnsafe(Math.min(stats.size, most(stats.size)));
  const descriptor = fs.openSync(name, 'r');
  try {
    return { size: stats.size, bytes: bytes.subarray(0, fs.readSync(descriptor, bytes)) };
  } finally {
    fs.closeSync(descriptor);
  }
}
