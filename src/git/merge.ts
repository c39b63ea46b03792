import { type GitPath, hasBlob, modeOf, oidOf, type Version } from '../gate/change.js';
import { unavailableError } from '../platform/errors.js';
import { putCommit } from './commits.js';
import type { Git } from './git.js';
import { withoutDrivers } from './merge-drivers.js';
import { fields } from './run.js';
import { editTree, makeTree, versionAt } from './trees.js';

export interface MergeResult {
  tree: string;
  conflicted: GitPath[];
}

/** What git makes of two or more commits on its own, conflict markers and all. */
export async function automaticMerge(git: Git, [first = '', ...others]: string[]): Promise<MergeResult> {
  const conflicted = new Set<GitPath>();
  let ours = first;
  let tree = '';
  for (const theirs of others) {
    const result = await mergeTree(git, ours, theirs);
    tree = await relabel(git, result, { ours, theirs });
    for (const path of result.conflicted) conflicted.add(path);
    ours = putCommit(git, tree, [ours, theirs]);
  }
  return { tree, conflicted: [...conflicted] };
}

export interface FileMerge {
  path: GitPath;
  base: Version;
  ours: Version;
  theirs: Version;
}

/** Git's three-way merge of each file, or nothing where it conflicts. */
export async function mergeFiles(git: Git, merges: FileMerge[]): Promise<(Version | undefined)[]> {
  return (await mergeEach(git, merges)).map(({ version, isConflict }) => (isConflict ? undefined : version));
}

/** For a reader: each file with its conflicts marked, their base included, or nothing where it has none. */
export async function showConflicts(git: Git, merges: FileMerge[]): Promise<(Version | undefined)[]> {
  const labels: Record<string, string> = { '<': 'ours', '|': 'base', '>': 'theirs' };
  const shown = (await mergeEach(git, merges, 'zdiff3')).map(async ({ version, isConflict }) => {
    if (!isConflict || !hasBlob(version)) return undefined;
    const text = (await git.read(oidOf(version))).content.toString('latin1');
    const labelled = text.replace(
      /^(([<|>])\2{6,}) [0-9a-f]{4,}(?=\r?$)/gm,
      (_, marker, sign) => `${marker} ${labels[sign]}`,
    );
    // A binary has no markers: git leaves one side as it is.
    return labelled === text
      ? undefined
      : (`${modeOf(version)}:${git.put('blob', Buffer.from(labelled, 'latin1'))}` as const);
  });
  return Promise.all(shown);
}

/** They go through `merge-tree` together, in numbered folders: `merge-file` diffs differently from a real rebase. */
async function mergeEach(
  git: Git,
  merges: FileMerge[],
  style?: string,
): Promise<{ version: Version; isConflict: boolean }[]> {
  if (merges.length === 0) return [];
  // The name is kept for attributes such as `merge=union`.
  const uses = new Map<string, number>();
  const slots = merges.map((merge) => {
    const name = merge.path.replace(/^.*\//s, '');
    uses.set(name, (uses.get(name) ?? 0) + 1);
    return { merge, path: `${uses.get(name)}/${name}` as GitPath };
  });
  const commit = async (side: 'base' | 'ours' | 'theirs', parents: string[]): Promise<string> =>
    putCommit(
      git,
      await makeTree(
        git,
        slots.map(({ path, merge }) => [path, merge[side]]),
      ),
      parents,
    );
  const base = await commit('base', []);
  const result = await mergeTree(git, await commit('ours', [base]), await commit('theirs', [base]), style);
  const conflicted = new Set(result.conflicted);
  return Promise.all(
    slots.map(async ({ path }) => ({
      version: await versionAt(git, result.tree, path),
      isConflict: conflicted.has(path),
    })),
  );
}

async function mergeTree(git: Git, ours: string, theirs: string, style = 'merge'): Promise<MergeResult> {
  const { code, stdout, stderr } = await git.runOnObjects(
    [
      'merge-tree',
      '--write-tree',
      '-z',
      '--name-only',
      '--no-messages',
      '--allow-unrelated-histories',
      ours,
      theirs,
    ],
    // The other styles put the merge base's id into the result. It goes to the scratch folder, unpacked.
    {
      allow: [1],
      config: [`merge.conflictStyle=${style}`, 'core.looseCompression=0'],
      env: await withoutDrivers(git),
    },
  );
  const [tree = '', ...conflicted] = fields(stdout, '\0');
  if (!/^[0-9a-f]{40,64}$/.test(tree)) {
    throw unavailableError(`git merge-tree failed: ${stderr.trim() || `exit ${code}`}`);
  }
  return { tree, conflicted: conflicted.filter(Boolean) as GitPath[] };
}

/** Takes the commit ids out of the markers, so that the same conflict is always the same version. */
async function relabel(
  git: Git,
  result: MergeResult,
  sides: { ours: string; theirs: string },
): Promise<string> {
  const edits: [GitPath, Version][] = [];
  for (const path of result.conflicted) {
    const version = await versionAt(git, result.tree, path);
    if (!hasBlob(version)) continue;
    const text = (await git.read(oidOf(version))).content
      .toString('latin1')
      .replaceAll(`<<<<<<< ${sides.ours}`, '<<<<<<< ours')
      .replaceAll(`>>>>>>> ${sides.theirs}`, '>>>>>>> theirs');
    edits.push([path, `${modeOf(version)}:${git.put('blob', Buffer.from(text, 'latin1'))}`]);
  }
  return (await editTree(git, result.tree, edits)).tree;
}
