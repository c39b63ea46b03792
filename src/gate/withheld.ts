import type { GitPath } from './change.js';
import { hasSecretName, isPrivateKey } from './secrets.js';
import { isBinary, textOf } from './text.js';

/** Why no model is shown a file. */
export type Withheld = 'secret' | 'too-large';

/** Why untracked files are not even read: git is told to hide them, or they are too many or too large. */
export type Unread = 'hidden' | 'crowded' | 'too-large';

export interface UnreadPath {
  /** A folder ends in a slash. */
  path: GitPath;
  reason: Unread;
}

/** Past this, a file is never read whole, and a text file is for a person to approve. */
export const largestShown = 32 * 1024 * 1024;
/** Past this, an untracked file is set aside, and no file is taken for a key or a copy. */
export const largestLoose = 1024 * 1024;
/** In one untracked folder. */
export const mostUntracked = 200;

/** What a version's own name and content say. Of a huge file, `bytes` is the start. */
export function reasonToWithhold(
  path: GitPath,
  sample?: { size: number; bytes: Buffer },
): Withheld | undefined {
  if (hasSecretName(path)) return 'secret';
  if (!sample) return undefined;
  if (sample.size > largestShown) return isBinary(path, sample.bytes) ? undefined : 'too-large';
  return sample.size <= largestLoose && isPrivateKey(textOf(path, sample.bytes) ?? '') ? 'secret' : undefined;
}

/** An untracked file that no model is shown is rarely meant for a commit. It counts once it is staged. */
export function isSetAside(file: { isUntracked: boolean; isDebt: boolean; withheld?: Withheld }): boolean {
  return file.isUntracked && !file.isDebt && file.withheld !== undefined;
}

interface Untracked {
  files: GitPath[];
  /** The topmost folders in which nothing is tracked, each ending in a slash. */
  folders: GitPath[];
  isHidden: boolean;
  /** The files and folders that the user has asked for. The top of the repository is the empty path. */
  named: GitPath[];
  sizeOf: (file: GitPath) => number;
}

/**
 * Sets aside what is unlikely to be part of the work, a folder as one. What is hidden or crowded is read
 * if it is asked for by its own name, and not because a folder above it is.
 */
export function setAsideUnread(untracked: Untracked): { read: GitPath[]; unread: UnreadPath[] } {
  const { isHidden, named, sizeOf } = untracked;
  const read: GitPath[] = [];
  const unread: UnreadPath[] = [];
  for (const [entry, files] of byFolder(untracked)) {
    const reason = isHidden ? 'hidden' : files.length > mostUntracked && 'crowded';
    const inside = named.filter((name) => isWithin(name, entry));
    const wanted = reason ? files.filter((file) => inside.some((name) => isWithin(file, name))) : files;
    if (reason && wanted.length < files.length) unread.push({ path: entry, reason });
    for (const file of wanted) {
      // A person can approve a large file, so one that is asked for needs its id.
      const isRead = sizeOf(file) <= largestLoose || named.some((name) => isWithin(file, name));
      if (isRead) read.push(file);
      else unread.push({ path: file, reason: 'too-large' });
    }
  }
  return {
    read,
    unread: unread.filter(({ path }) => named.length === 0 || named.some((name) => isWithin(path, name))),
  };
}

/** The files under their untracked folders. One in a tracked folder stands alone. */
function byFolder({ files, folders }: Untracked): Map<GitPath, GitPath[]> {
  const known = new Set(folders);
  const groups = new Map<GitPath, GitPath[]>();
  for (const file of files) {
    let end = file.indexOf('/') + 1;
    while (end > 0 && !known.has(file.slice(0, end) as GitPath)) end = file.indexOf('/', end) + 1;
    const entry = end > 0 ? (file.slice(0, end) as GitPath) : file;
    const group = groups.get(entry) ?? [];
    group.push(file);
    groups.set(entry, group);
  }
  return groups;
}

function isWithin(path: GitPath, folder: GitPath): boolean {
  return folder === '' || `${path}/`.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}
