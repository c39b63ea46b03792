import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { digest } from '../platform/digest.js';
import { writeAtomic } from '../platform/write-atomic.js';
import { stillNames } from './folders.js';
import type { SaveItem } from './request.js';

/** Names a saved file. It grants nothing: only the manifest's record does. */
export interface SavedReference {
  /** The real path of the workspace that the file was saved from. */
  repository: string;
  root: 'workspace' | 'external';
  /** From `repository` and `/`-separated; absolute for an external file. */
  path: string;
}

const recordSchema = v.pipe(
  v.object({
    format: v.literal(1),
    repository: v.string(),
    root: v.picklist(['workspace', 'external']),
    path: v.string(),
    mimeType: v.string(),
    size: v.number(),
    sha256: v.string(),
    savedAt: v.string(),
  }),
  v.check((record) => isWellShaped(record), 'The path has a shape that the manifest does not take.'),
);

type SavedRecord = v.InferOutput<typeof recordSchema>;

/** For the writer alone: whatever is recorded can be read back. */
export function recordSaved(
  folder: string,
  reference: SavedReference,
  { content, mimeType }: SaveItem,
): void {
  const record = v.parse(recordSchema, {
    format: 1,
    ...reference,
    mimeType,
    size: Buffer.byteLength(content),
    sha256: digest(content),
    savedAt: new Date().toISOString(),
  });
  fs.mkdirSync(folder, { recursive: true });
  writeAtomic(recordFile(folder, reference), `${JSON.stringify(record)}\n`, { durable: true });
}

/** Throws unless there is a sound record of exactly this reference. */
function requireRecord(folder: string, reference: SavedReference): SavedRecord {
  const record = v.parse(recordSchema, JSON.parse(fs.readFileSync(recordFile(folder, reference), 'utf8')));
  const keys = ['repository', 'root', 'path'] as const;
  if (keys.some((key) => record[key] !== reference[key])) throw new Error('The record is of another file.');
  return record;
}

/** Removes a record. Its file stays. */
export function forgetSaved(manifestFolder: string, reference: SavedReference): void {
  fs.rmSync(recordFile(manifestFolder, reference), { force: true });
}

function recordFile(folder: string, reference: SavedReference): string {
  return path.join(folder, `${digest(JSON.stringify([reference.repository, reference.path]))}.json`);
}

function isWellShaped(reference: SavedReference): boolean {
  if (!isCleanAbsolute(reference.repository)) return false;
  if (reference.root === 'external') return isCleanAbsolute(reference.path);
  return reference.path.split('/').every((segment) => !/^\.{0,2}$|[\\\0]/.test(segment));
}

function isCleanAbsolute(file: string): boolean {
  return path.resolve(file) === file && !file.includes('\0');
}

export interface SavedContent {
  content: Buffer;
  mimeType: string;
}

/**
 * Reads back what the writer saved, and nothing else. Every refusal is the same `undefined`, so that a
 * caller learns nothing about files that it may not read.
 */
export function readSaved(manifestFolder: string, reference: SavedReference): SavedContent | undefined {
  try {
    const record = requireRecord(manifestFolder, reference);
    const content = readRecordedFile(record);
    return content && digest(content) === record.sha256 ? { content, mimeType: record.mimeType } : undefined;
  } catch {
    return undefined;
  }
}

function readRecordedFile(record: SavedRecord): Buffer | undefined {
  const file = path.resolve(record.repository, record.path);
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const descriptor = fs.openSync(
    file,
    fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK,
  );
  try {
    const opened = fs.fstatSync(descriptor);
    if (!opened.isFile() || opened.size !== record.size || !stillNames(file, opened)) return undefined;
    if (record.root === 'workspace' && fs.realpathSync(file) !== file) return undefined;
    return fs.readFileSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
