import fs from 'node:fs';
import path from 'node:path';
import { ifPossible } from '../../platform/errors.js';

export interface GitFolders {
  /** A bare repository has none. */
  top?: string;
  gitDir: string;
  commonDir: string;
}

const longestPath = 4096;
const mostLinks = 40;

/** Where an absolute path leads through links and `..`, whether or not anything is there yet. */
export function realPath(file: string): string {
  let real = path.parse(file).root;
  const left = file.slice(real.length, longestPath).split(/[/\\]/).reverse();
  let links = 0;
  for (let name = left.pop(); name !== undefined; name = left.pop()) {
    const next = path.join(real, name);
    if (links < mostLinks && entryAt(next)?.isSymbolicLink()) {
      const target = fs.readlinkSync(next);
      links += 1;
      real = path.parse(target).root || real;
      left.push(...target.slice(path.parse(target).root.length).split(path.sep).reverse());
    } else {
      real = next;
    }
  }
  return real;
}

/** Finds the repository around a real path as git would, without the cost of starting it. */
export function foldersAround(start: string): GitFolders | undefined {
  for (let folder = start; ; folder = path.dirname(folder)) {
    const own = foldersOf(path.join(folder, '.git'));
    if (own) return { ...own, top: folder };
    const inside = path.basename(folder) !== '.git' && entryAt(folder)?.isDirectory() && foldersOf(folder);
    if (inside) return inside;
    if (folder === path.dirname(folder)) return undefined;
  }
}

/** Reads a git directory, or a file that points to one. */
export function foldersOf(entry: string): GitFolders | undefined {
  const pointer = textIn(entry)?.match(/^gitdir: (.*)/)?.[1];
  const gitDir = pointer ? path.resolve(path.dirname(entry), pointer) : entry;
  if (!entryAt(path.join(gitDir, 'HEAD'))) return undefined;
  const commonDir = path.resolve(gitDir, textIn(path.join(gitDir, 'commondir'))?.trim() ?? '.');
  if (!entryAt(path.join(commonDir, 'refs'))) return undefined;
  return { gitDir: realPath(gitDir), commonDir: realPath(commonDir) };
}

export function isFolder(file: string): boolean {
  return ifPossible(() => fs.statSync(file, { throwIfNoEntry: false })?.isDirectory()) === true;
}

export function entryAt(file: string): fs.Stats | undefined {
  return ifPossible(() => fs.lstatSync(file, { throwIfNoEntry: false }));
}

/** The content of a small regular file. Anything else might never end. */
export function textIn(file: string): string | undefined {
  return ifPossible(() => {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= 1024 * 1024 ? fs.readFileSync(file, 'utf8') : undefined;
  });
}
