import fs from 'node:fs';
import path from 'node:path';
import { errorCode, type GateError, unavailableError } from '../platform/errors.js';
import { draftSuffix, writeAtomic as replaceFile } from '../platform/write-atomic.js';

/** The version of every JSON file in the state folder. */
const stateFormat = 1;

/** Makes the folder too, and words a failure as one of the state. */
export function writeAtomic(
  file: string,
  content: string | Buffer,
  options?: { durable?: boolean; mode?: number },
): void {
  writing(file, () => replaceFile(file, content, options));
}

/** Makes an empty file, whose name is all that it has to say. */
export function mark(file: string): void {
  writing(file, () => fs.writeFileSync(file, ''));
}

export function probeWritable(folder: string): void {
  const probe = path.join(folder, `${process.pid}${draftSuffix}`);
  writing(probe, () => {
    fs.writeFileSync(probe, 'probe');
    fs.rmSync(probe);
  });
}

export function isDraft(name: string): boolean {
  return name.endsWith(draftSuffix);
}

/** Only a file that is not there counts as nothing. One that cannot be read is an error. */
export function readIfPresent(file: string): string | undefined {
  return reading(file, () => fs.readFileSync(file, 'utf8'));
}

export function listIfPresent(folder: string): string[] {
  return reading(folder, () => fs.readdirSync(folder)) ?? [];
}

export type Stored<Value> = { value: Value; fault?: undefined } | { value?: undefined; fault: string };

export function toStored(value: object): string {
  return `${JSON.stringify({ format: stateFormat, ...value })}\n`;
}

/** Reads a file that `toStored` wrote. Nothing, if there is no such file. */
export function readStored<Value>(
  file: string,
  isWhole: (value: Value, text: string) => boolean,
): Stored<Value> | undefined {
  const text = readIfPresent(file);
  if (text === undefined) return undefined;
  try {
    const value = JSON.parse(text);
    if (value.format > stateFormat) {
      return { fault: `was written by a newer review-gate (format ${value.format})` };
    }
    if (value.format === stateFormat && isWhole(value, text)) return { value };
  } catch {
    // Not JSON, or not the shape that `isWhole` looks into.
  }
  return { fault: 'is damaged' };
}

/** For work that only saves time later, and has to be optional: the state is read-only in some sandboxes. */
export function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function writing(file: string, write: () => void): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    write();
  } catch (error) {
    throw stateError('written', path.dirname(file), error);
  }
}

function reading<Result>(file: string, read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw stateError('read', file, error);
  }
}

function stateError(verb: string, file: string, error: unknown): GateError {
  return unavailableError(
    `The gate's state cannot be ${verb}: ${file} (${errorCode(error)}).`,
    'Check that the disk has room, and that the folders on that path are yours to write. From a sandbox, use the MCP server.',
  );
}
