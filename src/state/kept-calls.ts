import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../platform/digest.js';
import { errorCode } from '../platform/errors.js';
import {
  ifPossible,
  listIfPresent,
  makeFolder,
  readIfPresent,
  readStored,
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
      throw error;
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
    return ifPossible(() => fs.statSync(this.jobFile).mtimeMs);
  }

  stop(): void {
    ifPossible(() => fs.rmSync(this.jobFile));
  }

  finish(result: Result): void {
    writeAtomic(this.resultFile, toStored({ result }));
    this.stop();
  }

  result(): Result | undefined {
    return readStored<{ result: Result }>(this.resultFile, ({ result }) => Boolean(result))?.value?.result;
  }

  drop(): void {
    ifPossible(() => fs.rmSync(this.resultFile));
  }
}

/** Which files were put in one batch, so that a later run packs them the same way and finds their calls. */
export class KeptBatches {
  constructor(private readonly folder: string) {}

  all(): string[][] {
    const isWhole = ({ files }: { files: string[] }): boolean => Array.isArray(files);
    return listIfPresent(this.folder)
      .filter((name) => /^batch-.*\.json$/.test(name))
      .map((name) => readStored(path.join(this.folder, name), isWhole)?.value?.files ?? []);
  }

  keep(files: string[]): void {
    writeAtomic(this.fileOf(files), toStored({ files }));
  }

  drop(files: string[]): void {
    ifPossible(() => fs.rmSync(this.fileOf(files)));
  }

  private fileOf(files: string[]): string {
    return path.join(this.folder, `batch-${digest(files.join(), 32)}.json`);
  }
}
