import path from 'node:path';
import { nativePath, withSlashes } from '../../platform/paths.js';

/** Stands for text that only running the line would tell. No real word can hold it. */
export const unknown = '\0';

export type Dialect = 'posix' | 'powershell';

/** Where a program starts. */
export interface Setting {
  cwd: string;
  /** What the line has done to the environment. A variable that it removed is `undefined`. */
  env: Readonly<Record<string, string | undefined>>;
  /** False under `env -i`. */
  inheritsEnv: boolean;
  /** False if it may not run, may run again, or may run in another setting than this one. */
  isSure: boolean;
  /** Whether something such as `script` has given it a terminal. */
  hasFakeTerminal: boolean;
}

/** One program that a line runs, with its wrappers taken off and its words expanded. Globs stay. */
export interface Call extends Setting {
  /** None for bare redirects. For code that cannot be read, the program is `unknown`. */
  words: string[];
  /** The command as it was typed. */
  text: string;
  outputs: string[];
  input: string;
}

export function isKnown(word: string): boolean {
  return !word.includes(unknown);
}

/** The name of a program, however it was spelled: `/usr/bin/git` and `Git.exe` are both `git`. */
export function programName(word = ''): string {
  return path.posix
    .basename(withSlashes(word))
    .toLowerCase()
    .replace(/\.(exe|cmd|ps1)$/, '');
}

/** Leaves `..` in place, since it counts from where a link leads. */
export function pathFrom(cwd: string, word: string): string {
  const file = nativePath(word);
  return path.isAbsolute(file) || file.startsWith(unknown) ? file : `${withSlashes(cwd)}/${file}`;
}
