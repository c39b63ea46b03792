import fs from 'node:fs';
import path from 'node:path';
import { errorCode, type GateError, unavailableError } from '../platform/errors.js';
import { uniqueName } from '../platform/words.js';
import { draftSuffix, writeAtomic as replaceFile } from '../platform/write-atomic.js';

/** The version of the JSON files that are written to the state folder. Earlier ones are read too. */
const stateFormat = 2;

/**
 * Makes the folder too, and words a failure as one of the state. State quotes the user's code, so it is
 * theirs alone, and that of whoever shares the repository unless it `isPrivate`.
 */
export function writeAtomic(
  file: string,
  content: string | Buffer,
  { durable = false, mode = 0o600, isPrivate = false } = {},
): void {
  const draft = `${file}.${uniqueName()}${draftSuffix}`;
  const beforeRename = isPrivate ? undefined : () => share(draft);
  writing(file, () => replaceFile(file, content, { draft, durable, mode, beforeRename }));
}

/** Makes an empty file, whose name is all that it has to say. */
export function mark(file: string): void {
  writing(file, () => {
    fs.writeFileSync(file, '');
    share(file);
  });
}

/** Makes a folder and those above it, open to whoever shares the repository. */
export function makeFolder(folder: string): void {
  const first = fs.mkdirSync(folder, { recursive: true });
  const shareDownTo = (made: string): void => {
    if (made.length > (first as string).length) shareDownTo(path.dirname(made));
    share(made);
  };
  if (first) shareDownTo(folder);
}

/**
 * Gives the owner's rights to those who may write to the folder above. That is how `core.sharedRepository`
 * shows in the git directory, and reading it there costs a hook no process.
 */
function share(file: string): void {
  const above = fs.statSync(path.dirname(file)).mode;
  const isSticky = above & 0o1000;
  const sharers = isSticky ? 0 : (above & 0o020 ? 0o070 : 0) | (above & 0o002 ? 0o007 : 0);
  if (sharers === 0) return;
  const { mode } = fs.statSync(file);
  const wider = mode | ((((mode >> 6) & 0o7) * 0o011) & sharers);
  if (wider !== mode) fs.chmodSync(file, wider);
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
    if (value.format >= 1 && isWhole(value, text)) return { value };
  } catch {
    // Not JSON, or not the shape that `isWhole` looks into.
  }
  return { fault: 'is damaged' };
}

function writing(file: string, write: () => void): void {
  try {
    makeFolder(path.dirname(file));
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

export function stateError(verb: string, file: string, error: unknown): GateError {
  return unavailableError(
    `The gate's state cannot be ${verb}: ${file} (${errorCode(error)}).`,
    'Check that the disk has room, and that the folders on that path are yours to write. From a sandbox, use the MCP server.',
  );
}
