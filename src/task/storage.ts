import fs from 'node:fs';
import path from 'node:path';
import { excludeFromGit } from '../git/exclude.js';
import { errorCode, usageError } from '../platform/errors.js';
import { writeAtomic } from '../platform/write-atomic.js';
import type { TaskRepository } from './repository.js';

export const taskFilePath = '.claude/pipeline-tasks.md';
const asideFolder = '.claude/pipeline-tasks.stale';

export const maxTaskFileKiB = 256;

/** `unreadable` completes the sentence "The file is malformed: …". */
export type StoredTaskFile = { text: string } | { unreadable: string };

/** Undefined when there is no task file. */
export function readTaskFile(repository: TaskRepository): StoredTaskFile | undefined {
  if (!hasTaskFile(repository)) return undefined;
  requireRealFolder(repository, path.dirname(taskFilePath));

  let descriptor: number | undefined;
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
    descriptor = fs.openSync(path.join(repository.top, taskFilePath), O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) return { unreadable: 'it is not a regular file' };
    if (stats.size > maxTaskFileKiB * 1024) return { unreadable: `it is over ${maxTaskFileKiB} KiB` };
    return { text: new TextDecoder().decode(fs.readFileSync(descriptor)) };
  } catch (error) {
    const code = errorCode(error);
    return { unreadable: code === 'ELOOP' ? 'it is a symlink' : `it cannot be read (${code})` };
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

export function writeTaskFile(repository: TaskRepository, text: string): void {
  makeRealFolder(repository, path.dirname(taskFilePath));
  excludeFromGit(repository.commonDir, taskFilePath);
  writeAtomic(path.join(repository.top, taskFilePath), text, { durable: true });
}

/** Returns the file's new path from the top level, or undefined when there is no file. */
export function moveTaskFileAside(repository: TaskRepository): string | undefined {
  if (!hasTaskFile(repository)) return undefined;
  makeRealFolder(repository, path.dirname(taskFilePath));
  makeRealFolder(repository, asideFolder);
  excludeFromGit(repository.commonDir, asideFolder);

  // A rename replaces what is at its target, so each file gets a new folder.
  const day = new Date().toISOString().slice(0, 10);
  const folder = fs.mkdtempSync(path.join(repository.top, asideFolder, `${day}-`));
  const target = path.join(folder, path.basename(taskFilePath));
  try {
    fs.renameSync(path.join(repository.top, taskFilePath), target);
    return path.relative(repository.top, target);
  } catch (error) {
    fs.rmdirSync(folder);
    // Another process moved it first.
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

function hasTaskFile({ top }: TaskRepository): boolean {
  try {
    return fs.lstatSync(path.join(top, taskFilePath), { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR') return false;
    throw error;
  }
}

function makeRealFolder(repository: TaskRepository, folder: string): void {
  requireRealFolder(repository, folder);
  fs.mkdirSync(path.join(repository.top, folder), { recursive: true });
}

// A linked folder may be shared with other checkouts, whose files are not ours to read or move.
function requireRealFolder({ top }: TaskRepository, folder: string): void {
  const stats = fs.lstatSync(path.join(top, folder), { throwIfNoEntry: false });
  if (stats === undefined || stats.isDirectory()) return;
  throw usageError(
    `${folder} is ${stats.isSymbolicLink() ? 'a symlink' : 'not a folder'}, so it cannot hold a task file.`,
    'Replace it with a real folder.',
  );
}
