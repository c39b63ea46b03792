import path from 'node:path';
import { isDirectory, isWithin, realFolder } from './folders.js';
import { Refusal, type Request } from './request.js';

interface Places {
  /** The real path of the workspace. */
  root: string;
  home?: string | undefined;
}

/** Where a requested path leads. Nothing in it has been cleaned yet. */
export type Destination = { name: string } & (
  | { kind: 'inside'; folders: string[] }
  | { kind: 'escaping'; folder: string }
  // Outside, at a place that cannot be named: another user's home, or a drive that this system lacks.
  | { kind: 'unresolvable' }
);

const drive = /^[a-z]:/i;
const maxPathBytes = 4096;

export function classify(request: Request, { root, home }: Places): Destination {
  const text = (request.path ?? '').replaceAll('\\', '/');
  if (Buffer.byteLength(text) > maxPathBytes) throw new Refusal('unusable');
  const endsAsFolder = /(^|\/)$/.test(text);
  const anchored = anchor(text, home);
  if (anchored === undefined) {
    const last = text.split('/').findLast((segment) => segment !== '.' && segment !== '..');
    return { kind: 'unresolvable', name: last || request.name };
  }

  const target = path.resolve(root, anchored);
  const [folder, name] =
    endsAsFolder || isDirectory(target)
      ? [target, request.name]
      : [path.dirname(target), path.basename(target)];
  const folders = climbsOut(anchored) ? undefined : foldersBelow(root, folder);
  return folders ? { kind: 'inside', folders, name } : { kind: 'escaping', folder, name };
}

/** Expands `~`. Undefined for a path that starts from somewhere unknown. */
function anchor(text: string, home: string | undefined): string | undefined {
  if (text === '~' || text.startsWith('~/')) {
    return home !== undefined && path.isAbsolute(home) ? home + text.slice(1) : undefined;
  }
  return /^~[^/]+\//.test(text) || (drive.test(text) && !path.isAbsolute(text)) ? undefined : text;
}

function climbsOut(text: string): boolean {
  return !path.isAbsolute(text) && path.posix.normalize(text).split('/')[0] === '..';
}

/** The segments from the root down to a folder, which may spell the root by way of a link. */
function foldersBelow(root: string, folder: string): string[] | undefined {
  if (isWithin(root, folder)) return path.relative(root, folder).split(path.sep).filter(Boolean);
  const parent = path.dirname(folder);
  if (parent === folder) return undefined;
  const above = foldersBelow(root, parent);
  if (above) return [...above, path.basename(folder)];
  const real = isDirectory(folder) ? realFolder(folder) : folder;
  return isWithin(root, real) ? foldersBelow(root, real) : undefined;
}
