/**
 * A path from the top of the repository, one character per byte (Latin-1). Git's names are bytes,
 * and decoding them as UTF-8 would make distinct files equal.
 */
export type GitPath = string & { readonly brand: 'GitPath' };

/** A mode and an object id, as in `100644:e69de29…`, or absence. */
export type Version = `${string}:${string}` | typeof absent;

export const absent = 'absent';

export interface FileVersion {
  path: GitPath;
  version: Version;
}

export interface Change {
  path: GitPath;
  before: Version;
  after: Version;
  /** A merge left this path in conflict, so keeping `before` is a decision too. */
  conflicted?: boolean;
  /** For a new file: the deleted one that it is a rename of, where a rule names that. */
  formerPath?: GitPath;
}

export const modes = {
  file: '100644',
  executable: '100755',
  symlink: '120000',
  gitlink: '160000',
  tree: '40000',
} as const;

export function toGitPath(text: string): GitPath {
  return Buffer.from(text).toString('latin1') as GitPath;
}

export function pathBytes(path: GitPath): Buffer {
  return Buffer.from(path, 'latin1');
}

/** The path for people, models and globs. It is lossy, so it never identifies a file. */
export function pathText(path: GitPath): string {
  return pathBytes(path).toString();
}

export function toVersion(mode: string, oid: string): Version {
  return mode === '000000' ? absent : `${mode}:${oid}`;
}

export function modeOf(version: Version): string | undefined {
  return version === absent ? undefined : version.slice(0, version.indexOf(':'));
}

export function oidOf(version: Version): string {
  return version.slice(version.indexOf(':') + 1);
}

/** Whether there is content to read: a gitlink names a commit of another repository. */
export function hasBlob(version: Version): boolean {
  return version !== absent && modeOf(version) !== modes.gitlink;
}

export function isRegularFile(version: Version): boolean {
  return modeOf(version) === modes.file || modeOf(version) === modes.executable;
}

export function keyOf({ path, version }: FileVersion): string {
  return `${version} ${path}`;
}

export function beforeOf(change: Change): FileVersion {
  return { path: change.path, version: change.before };
}

export function afterOf(change: Pick<Change, 'path' | 'after'>): FileVersion {
  return { path: change.path, version: change.after };
}

export function byPath(a: { path: GitPath }, b: { path: GitPath }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}
