import fs from 'node:fs';
import path from 'node:path';
import type { FileVersion, GitPath } from '../gate/change.js';
import { factsIn } from '../gate/evidence.js';
import { policyPath } from '../gate/policy.js';
import type { GateRecord, Step } from '../gate/record.js';
import { digest } from '../platform/digest.js';
import { voidCache } from './cache.js';
import { isDraft, listIfPresent, probeWritable, readStored, toStored, writeAtomic } from './files.js';
import type { StateLayout } from './layout.js';
import { type IndexKey, RecordIndex } from './record-index.js';

export interface Stamp {
  /** The time in milliseconds, then a digest of the file, so ids sort by age and show damage. */
  id: string;
  /** The git directory of the worktree that it was made in, relative to the common one. */
  worktree: string;
}

export type StoredRecord<Record extends GateRecord = GateRecord> = Record & Stamp;

const timeDigits = 14;
// Where an imported record was made. No relative path starts with a slash.
const noWorktree = '/';

export function timeOf(recordId: string): Date {
  return new Date(Number(recordId.slice(0, timeDigits)));
}

/** Immutable records, one file each, with no lock. */
export class Records {
  /** What was wrong with each record that was looked for and could not be used. */
  readonly faults = new Map<string, string>();
  readonly index: RecordIndex;
  private readonly loaded = new Map<string, StoredRecord | undefined>();
  private lastTime = 0;
  private firstStamp: string | undefined;

  constructor(
    private readonly layout: StateLayout,
    readonly worktree: string,
  ) {
    this.index = new RecordIndex(layout.index);
  }

  add<Record extends GateRecord>(record: Record): StoredRecord<Record> {
    const worktree = record.receipt ? noWorktree : this.worktree;
    const content = toStored({ worktree, ...record });
    this.lastTime = Math.max(Date.now(), this.lastTime + 1);
    const time = Math.min(this.lastTime, record.receipt?.time ?? this.lastTime);
    const id = `${String(time).padStart(timeDigits, '0')}-${checksum(content)}`;
    // Before, in case we are killed; after, in case a verdict was under way.
    const voids = canTightenVerdicts(record);
    if (voids) voidCache(this.layout);
    // Entries that lead nowhere are harmless, so the record's rename is what makes it all count.
    for (const key of keysOf(record)) this.index.add(key, id);
    if (record.receipt) this.index.add(receiptKey(record.receipt.ref), id);
    writeAtomic(this.fileOf(id), content, { durable: true });
    if (voids) voidCache(this.layout);
    const stored = { ...record, id, worktree };
    this.loaded.set(id, stored);
    return stored;
  }

  remove(id: string): void {
    fs.rmSync(this.fileOf(id), { force: true });
    this.loaded.set(id, undefined);
    voidCache(this.layout);
  }

  /** Fails now if a record could not be written later, when a review has been paid for. */
  requireWritable(): void {
    probeWritable(this.layout.records);
  }

  /** The records about one version, the newest first. */
  aboutVersion({ path, version }: FileVersion): StoredRecord[] {
    const records: StoredRecord[] = [];
    for (const id of this.index.lookUp({ subject: path, detail: version })) {
      const record = this.load(id);
      // It may have held a finding, so only what was reviewed since then counts.
      if (this.faults.has(id)) break;
      if (record) records.push(record);
    }
    return records;
  }

  /** The newest records about any version of a path. */
  aboutPath(path: GitPath, most: number): StoredRecord[] {
    const ids = new Set(this.index.about(path).map(({ recordId }) => recordId));
    return this.loadAll([...ids].slice(0, most));
  }

  /** The newest reviews that left a finding open on any version of a path. */
  withFindingsOn(path: GitPath, most: number): StoredRecord[] {
    return this.loadAll(this.index.lookUp(findingsKey(path)).slice(0, most));
  }

  aboutFinding(id: string): StoredRecord[] {
    return this.loadAll(this.index.lookUp(findingKey(id)));
  }

  fromReceipt(ref: string): StoredRecord[] {
    return this.loadAll(this.index.lookUp(receiptKey(ref)));
  }

  withFingerprint(id: string): StoredRecord[] {
    return this.loadAll(this.index.lookUp(fingerprintKey(id)));
  }

  /** Every record, the newest first, read as it is asked for. */
  *newestFirst(): Generator<StoredRecord> {
    for (const id of this.ids().reverse()) yield* this.loadAll([id]);
  }

  ids(): string[] {
    const names = listIfPresent(this.layout.records).filter((name) => !isDraft(name));
    return names.map((name) => path.basename(name, '.json')).sort();
  }

  /** A digest of the ids of all records, as they were when it was first asked for. */
  stamp(): string {
    this.firstStamp ??= digest(this.ids().join());
    return this.firstStamp;
  }

  /** Whether anything has asked for this record so far. */
  wasNeeded(id: string): boolean {
    return this.loaded.has(id);
  }

  fileOf(id: string): string {
    return `${this.layout.records}${path.sep}${id}.json`;
  }

  private loadAll(ids: string[]): StoredRecord[] {
    return ids.flatMap((id) => this.load(id) ?? []);
  }

  private load(id: string): StoredRecord | undefined {
    if (this.loaded.has(id)) return this.loaded.get(id);
    const stored = readStored<StoredRecord>(this.fileOf(id), (_, text) => id.endsWith(checksum(text)));
    if (stored?.fault) this.faults.set(id, stored.fault);
    const record = stored?.value && { ...upgrade(stored.value), id };
    this.loaded.set(id, record);
    return record;
  }
}

/** In format 1 a step had no kind, named both sides of a replay, and did not say who saw all of it. */
function upgrade(record: StoredRecord & { format?: number }): StoredRecord {
  if (record.format !== 1 || record.kind !== 'derivation') return record;
  const steps = record.steps.map((step): Step => {
    const sides = step.replayOf as FileVersion[] | undefined;
    const coveredBy = step.by !== 'model' ? undefined : step.reviewers.length === 1 ? step.reviewers : [];
    return { ...step, kind: sides ? 'replay' : 'trusted', replayOf: sides?.at(-1), coveredBy };
  });
  return { ...record, steps };
}

function checksum(content: string): string {
  return digest(content, 16);
}

// No path starts with a slash.
function findingKey(id: string): IndexKey {
  return { subject: `/finding/${id}`, detail: '' };
}

function findingsKey(path: GitPath): IndexKey {
  return { subject: path, detail: 'findings' };
}

function receiptKey(ref: string): IndexKey {
  return { subject: `/receipt/${ref}`, detail: '' };
}

function fingerprintKey(id: string): IndexKey {
  return { subject: `/fingerprint/${id}`, detail: '' };
}

function keysOf(record: GateRecord): IndexKey[] {
  if (record.kind === 'closure') {
    const { id, path } = record.finding;
    return [findingKey(id), { subject: path ?? '', detail: id }];
  }
  const keys = [...factsIn(record).values()].map(({ file }) => ({
    subject: file.path,
    detail: file.version,
  }));
  if (record.kind === 'derivation') return keys;
  const fingerprints = record.fingerprint ? [fingerprintKey(record.fingerprint)] : [];
  const held = new Set(record.findings.flatMap(({ holds }) => holds.map(({ path }) => path)));
  const findings = [...record.findings, ...record.resolved].map(({ id }) => findingKey(id));
  return [...keys, ...[...held].map(findingsKey), ...findings, ...fingerprints];
}

/** Every other record can only turn a refusal into a pass. */
function canTightenVerdicts(record: GateRecord): boolean {
  if (record.kind !== 'review') return false;
  return record.findings.length > 0 || record.changes.some(({ path }) => path === policyPath);
}
