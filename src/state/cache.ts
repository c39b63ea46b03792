import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../platform/digest.js';
import { ifPossible } from '../platform/errors.js';
import { listIfPresent, mark, writeAtomic } from './files.js';
import type { StateLayout } from './layout.js';

/**
 * What was derived from the records: clearances and debt. It lies in a folder named by the current
 * epoch. Starting a new epoch voids it all at once, and also whatever a verdict that began earlier
 * has yet to write. So open the cache before reading any record.
 */
export class Cache {
  private readonly folder: string | undefined;

  constructor(layout: StateLayout) {
    const epoch = currentEpoch(layout) ?? ifPossible(() => voidCache(layout));
    this.folder = epoch && path.join(layout.cache, epoch);
  }

  /** What `write` was given under the same key. A cache can let work through, so a damaged one is none. */
  read<Value>(name: string, key: string): Value | undefined {
    const [, checksum, json = ''] = /^(\w+)\n(.*)/s.exec(this.readText(name) ?? '') ?? [];
    return checksum === digest(key + json) ? JSON.parse(json) : undefined;
  }

  readText(name: string): string | undefined {
    return this.at(name, (file) => fs.readFileSync(file, 'utf8'));
  }

  write(name: string, key: string, value: object): void {
    const json = JSON.stringify(value);
    this.writeText(name, `${digest(key + json)}\n${json}`);
  }

  writeText(name: string, text: string): void {
    this.at(name, (file) => writeAtomic(file, text));
  }

  remove(name: string): void {
    this.at(name, (file) => fs.rmSync(file, { force: true }));
  }

  private at<Result>(name: string, work: (file: string) => Result): Result | undefined {
    const { folder } = this;
    return folder ? ifPossible(() => work(path.join(folder, name))) : undefined;
  }
}

/** Starts a new epoch and returns its name. Unlike other writes to the cache, this one may not fail quietly. */
export function voidCache(layout: StateLayout): string {
  const epoch = `${Date.now()}${Math.random().toString(36).slice(2)}`;
  const outdated = listIfPresent(layout.cache).filter((name) => epochName.test(name));
  mark(path.join(layout.cache, epoch, 'opened'));
  writeAtomic(epochFile(layout), `${epoch}\n`);
  for (const name of outdated) {
    ifPossible(() => fs.rmSync(path.join(layout.cache, name), { recursive: true }));
  }
  return epoch;
}

const epochName = /^\d{13}[0-9a-z]*$/;

function currentEpoch(layout: StateLayout): string | undefined {
  const epoch = ifPossible(() => fs.readFileSync(epochFile(layout), 'utf8').trim());
  return epoch && epochName.test(epoch) ? epoch : undefined;
}

function epochFile(layout: StateLayout): string {
  return path.join(layout.cache, 'epoch');
}
