import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../platform/digest.js';
import { stillNames } from './folders.js';
import { requireRecord, type SavedRecord, type SavedReference } from './manifest.js';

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
