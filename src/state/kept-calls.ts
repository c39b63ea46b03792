import fs from 'node:fs';
import path from 'node:path';
import type { FileVersion } from '../gate/change.js';
import { digest } from '../platform/digest.js';
import { errorCode, ifPossible } from '../platform/errors.js';
import {
  listIfPresent,
  makeFolder,
  readIfPresent,
  readStored,
  stateError,
  toStored,
  writeAtomic,
} from './files.js';

// A prompt holds the user's code, which other users of this machine may not be meant to read.
const ownerOnly = 0o600;

/**
 * One call to a reviewer, kept from its start until its answer is recorded. Processes share it through two
 * files alone: the job, which is touched for as long as it runs and removed to stop it, and the result.
 */
export class KeptCall<Result extends object> {
  private readonly jobFile: string;
  private readonly resultFile: string;

  constructor(
    readonly folder: string,
    readonly key: string,
  ) {
    this.jobFile = path.join(folder, `call-${key}.json`);
    this.resultFile = path.join(folder, `reply-${key}.json`);
  }

  /** False if another process has started it already. */
  start(job: string): boolean {
    makeFolder(this.folder);
    try {
      fs.writeFileSync(this.jobFile, job, { flag: 'wx', mode: ownerOnly });
      return true;
    } catch (error) {
      if (errorCode(error) === 'EEXIST') return false;
      this.stop();
      throw stateError('written', this.folder, error);
    }
  }

  job(): string | undefined {
    return readIfPresent(this.jobFile);
  }

  touch(): void {
    const now = new Date();
    ifPossible(() => fs.utimesSync(this.jobFile, now, now));
  }

  /** When it last showed life. Nothing, if it is not running. */
  touched(): number | undefined {
    return fs.existsSync(this.resultFile)
      ? undefined
      : fs.statSync(this.jobFile, { throwIfNoEntry: false })?.mtimeMs;
  }

  stop(): void {
    ifPossible(() => fs.rmSync(this.jobFile));
  }

  finish(result: Result): void {
    writeAtomic(this.resultFile, toStored({ result }));
    this.stop();
  }

  result(): Result | undefined {
    const stored = readStored<{ result: Result }>(this.resultFile, ({ result }) => Boolean(result));
    if (stored?.fault) fs.rmSync(this.resultFile, { force: true });
    return stored?.value?.result;
  }

  drop(): void {
    ifPossible(() => fs.rmSync(this.resultFile));
  }
}

export interface KeptBatch {
  /** Each file's version, and a digest of what was asked of it. */
  files: (FileVersion & { key: string })[];
  /** The keys of its calls. */
  calls: string[];
}

/** The batches that were begun and not recorded, so that a later run can pack the same and find their calls. */
export class KeptBatches {
  constructor(private readonly folder: string) {}

  all(): KeptBatch[] {
    const isWhole = ({ files, calls }: KeptBatch): boolean => [files, calls].every(Array.isArray);
    return listIfPresent(this.folder)
      .filter((name) => /^batch-.*\.json$/.test(name))
      .flatMap((name) => readStored(path.join(this.folder, name), isWhole)?.value ?? []);
  }

  keep(batch: KeptBatch): void {
    writeAtomic(this.fileOf(batch), toStored(batch));
  }

  drop(batch: KeptBatch): void {
    for (const key of batch.calls) new KeptCall(this.folder, key).drop();
    ifPossible(() => fs.rmSync(this.fileOf(batch)));
  }

  private fileOf({ calls }: KeptBatch): string {
    return path.join(this.folder, `batch-${digest(calls.join(), 32)}.json`);
  }
}
