import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../platform/digest.js';
import { listIfPresent, mark } from './files.js';

/** What a record can be found by: a path and one of its versions, or some other name. */
export interface IndexKey {
  subject: string;
  detail: string;
}

export interface IndexEntry {
  recordId: string;
  /** The digest of the key's `detail`. */
  detail: string;
}

const digits = 12;

/**
 * Finds records without reading them. An entry is an empty file named `SUBJECT-DETAIL-RECORD`, in
 * one of 256 folders, so writers never share a file and a look-up lists one small folder.
 */
export class RecordIndex {
  private readonly listings = new Map<string, string[]>();
  private readonly found = new Map<string, IndexEntry[]>();

  constructor(private readonly root: string) {}

  add({ subject, detail }: IndexKey, recordId: string): void {
    const name = `${digest(subject, digits)}-${digest(detail, digits)}-${recordId}`;
    mark(path.join(this.root, name.slice(0, 2), name));
    this.listings.delete(name.slice(0, 2));
    this.found.delete(subject);
  }

  /** The newest first. */
  about(subject: string): IndexEntry[] {
    const entries = this.found.get(subject) ?? this.search(digest(subject, digits));
    this.found.set(subject, entries);
    return entries;
  }

  /** The ids of the records under one key, the newest first. */
  lookUp({ subject, detail }: IndexKey): string[] {
    const entries = this.about(subject);
    const wanted = entries.length > 0 && digest(detail, digits);
    return entries.filter((entry) => entry.detail === wanted).map(({ recordId }) => recordId);
  }

  removeWhere(isDead: (recordId: string) => boolean): void {
    for (const bucket of listIfPresent(this.root)) {
      for (const name of listIfPresent(path.join(this.root, bucket))) {
        if (isDead(toEntry(name).recordId)) fs.rmSync(path.join(this.root, bucket, name), { force: true });
      }
    }
  }

  private search(prefix: string): IndexEntry[] {
    const bucket = prefix.slice(0, 2);
    const names = this.listings.get(bucket) ?? listIfPresent(path.join(this.root, bucket));
    this.listings.set(bucket, names);
    const entries = names.filter((name) => name.startsWith(prefix)).map(toEntry);
    return entries.sort((a, b) => (a.recordId < b.recordId ? 1 : -1));
  }
}

function toEntry(name: string): IndexEntry {
  return { detail: name.slice(digits + 1, 2 * digits + 1), recordId: name.slice(2 * digits + 2) };
}
