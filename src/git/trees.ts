import {
  absent,
  byPath,
  type Change,
  type GitPath,
  modeOf,
  modes,
  oidOf,
  type Version,
} from '../gate/change.js';
import type { Git } from './git.js';

export type Edits = Iterable<readonly [GitPath, Version]>;

type Entries = Map<string, Version>;

/** What a tree holds at a path. A folder is no version of a file. */
export async function versionAt(git: Git, tree: string, path: GitPath): Promise<Version> {
  let version: Version = `${modes.tree}:${tree}`;
  for (const name of path.split('/')) {
    if (!isTree(version)) return absent;
    version = (await readTree(git, oidOf(version))).get(name) ?? absent;
  }
  return asFile(version);
}

/**
 * Applies edits to a tree, and tells which of them changed anything. Only the folders on the way
 * are read, so the cost follows the edits, where `write-tree` would go through the whole index.
 */
export async function editTree(
  git: Git,
  base: string,
  edits: Edits,
): Promise<{ tree: string; changes: Change[] }> {
  const changes: Change[] = [];
  const editFolder = async (
    oid: string | undefined,
    prefix: string,
    own: [string, Version][],
  ): Promise<string> => {
    const changedBefore = changes.length;
    const entries: Entries = new Map(oid ? await readTree(git, oid) : []);
    const { files, folders } = splitLevel(own);
    const subtrees = folders.map(async ([name, inner]) => {
      const old = entries.get(name);
      return [
        name,
        await editFolder(isTree(old) ? oidOf(old) : undefined, `${prefix}${name}/`, inner),
      ] as const;
    });
    const edited = await Promise.all(subtrees);
    for (const [name, after] of files) {
      const before = asFile(entries.get(name));
      if (before === after) continue;
      changes.push({ path: (prefix + name) as GitPath, before, after });
      if (after === absent) entries.delete(name);
      else entries.set(name, after);
    }
    for (const [name, subtree] of edited) {
      if (subtree !== emptyTree) entries.set(name, `${modes.tree}:${subtree}`);
      else if (isTree(entries.get(name))) entries.delete(name);
    }
    return oid && changes.length === changedBefore ? oid : git.put('tree', serialize(entries));
  };
  const { emptyTree } = git;
  const all = [...edits].map(([path, version]): [string, Version] => [path, version]);
  const tree = all.length === 0 ? base : await editFolder(base, '', all);
  return { tree, changes: changes.sort(byPath) };
}

/** A tree that holds just these files. */
export async function makeTree(git: Git, files: Edits): Promise<string> {
  return (await editTree(git, git.emptyTree, files)).tree;
}

function splitLevel(edits: [string, Version][]): {
  files: [string, Version][];
  folders: [string, [string, Version][]][];
} {
  const files: [string, Version][] = [];
  const folders = new Map<string, [string, Version][]>();
  for (const [path, version] of edits) {
    const slash = path.indexOf('/');
    if (slash < 0) {
      files.push([path, version]);
      continue;
    }
    const inner = folders.get(path.slice(0, slash)) ?? [];
    inner.push([path.slice(slash + 1), version]);
    folders.set(path.slice(0, slash), inner);
  }
  return { files, folders: [...folders] };
}

const parsed = new WeakMap<Git, Map<string, Promise<Entries>>>();

function readTree(git: Git, oid: string): Promise<ReadonlyMap<string, Version>> {
  const trees = parsed.get(git) ?? new Map<string, Promise<Entries>>();
  const entries = trees.get(oid) ?? git.read(oid).then(({ content }) => parse(content, oid.length / 2));
  parsed.set(git, trees.set(oid, entries));
  return entries;
}

function parse(content: Buffer, oidLength: number): Entries {
  const entries: Entries = new Map();
  const text = content.toString('latin1');
  for (let start = 0; start < text.length; ) {
    const space = text.indexOf(' ', start);
    const oidStart = text.indexOf('\0', space) + 1;
    if (space < 0 || oidStart === 0) throw new Error('A tree object is damaged.');
    const mode = canonicalMode(text.slice(start, space));
    start = oidStart + oidLength;
    entries.set(text.slice(space + 1, oidStart - 1), `${mode}:${content.toString('hex', oidStart, start)}`);
  }
  return entries;
}

/** Early versions of git wrote group bits and leading zeros, which it reads as the usual modes. */
function canonicalMode(mode: string): string {
  if (mode.startsWith('100')) return Number(mode[3]) % 2 === 1 ? modes.executable : modes.file;
  return mode.startsWith('0') ? mode.slice(1) : mode;
}

function serialize(entries: Entries): Buffer {
  // Git sorts a folder as if its name ended in a slash.
  const sorted = [...entries]
    .map(([name, version]) => ({ name, version, path: (isTree(version) ? `${name}/` : name) as GitPath }))
    .sort(byPath);
  const content = Buffer.allocUnsafe(
    sorted.reduce((size, { name, version }) => size + name.length + version.length, 0),
  );
  let end = 0;
  for (const { name, version } of sorted) {
    end += content.write(`${modeOf(version)} ${name}\0`, end, 'latin1');
    end += content.write(oidOf(version), end, 'hex');
  }
  return content.subarray(0, end);
}

function isTree(version: Version | undefined): version is Version {
  return version?.startsWith(`${modes.tree}:`) === true;
}

function asFile(version: Version | undefined): Version {
  return version === undefined || modeOf(version) === modes.tree ? absent : version;
}

/** Whether a commit has a file, asked of git, which finds a few paths faster than we could read its trees. */
export async function hasPath(git: Git, commit: string, path: GitPath): Promise<boolean> {
  if (/^[ -~]+$/.test(path)) return (await git.info(`${commit}:${path}`)) !== undefined;
  return (await versionAt(git, (await git.read(`${commit}^{tree}`)).oid, path)) !== absent;
}
