import path from 'node:path';
import { isWindows } from './programs/environment.js';

/** As git spells a path, and as every shell takes one. Elsewhere than on Windows, a backslash is part of a name. */
export function withSlashes(file: string): string {
  return isWindows ? file.replaceAll('\\', '/') : file;
}

export function relativeWithSlashes(from: string, to: string): string {
  return withSlashes(path.relative(from, to));
}

/** On Windows, turns Git Bash's `/c/x` and the `/c:/x` of a URL into `c:/x`. Node would take them for folders. */
export function nativePath(file: string): string {
  return isWindows ? withSlashes(file).replace(/^(?:\/cygdrive)?\/([a-z]):?(?:\/|$)/i, '$1:/') : file;
}

/** `path.resolve`, for a path that a user or an agent wrote. */
export function resolveTyped(cwd: string, typed: string): string {
  return path.resolve(cwd, nativePath(typed));
}
