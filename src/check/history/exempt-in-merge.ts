import { absent, type GitPath, type Version } from '../../gate/change.js';
import { isExemptVersion } from '../../gate/exempt.js';
import type { Rules } from '../../gate/policy.js';
import { diffTrees, type TreeChange } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import type { MergeResult } from '../../git/merge.js';
import { editTree } from '../../git/trees.js';

/**
 * One side may have edited a file as exempt prose while the other made it code. Git merges those cleanly,
 * and nobody has read the edit. So such a file starts from the side where it is code.
 */
export async function withoutExemptEdits(
  git: Git,
  result: MergeResult,
  parents: string[],
  rules: Rules,
): Promise<MergeResult> {
  const compare = async (options: { renames?: boolean }): Promise<Map<GitPath, TreeChange>[]> => {
    const diffs = await Promise.all(parents.map((parent) => diffTrees(git, parent, result.tree, options)));
    return diffs.map((changes) => new Map(changes.map((change) => [change.path, change])));
  };
  const sides = await compare({});
  const blended = [...(sides[0]?.values() ?? [])].filter(
    ({ path, after }) =>
      after !== absent && !isExemptVersion(path, after, rules) && sides.every((side) => side.has(path)),
  );
  const mayBeRenamed = blended.some(({ path }) => sides.some((side) => side.get(path)?.before === absent));
  const traced = mayBeRenamed ? await compare({ renames: true }) : sides;

  const edits = blended.flatMap(({ path }): [GitPath, Version][] => {
    const sources = traced
      .map((side) => side.get(path) as TreeChange)
      .map(({ before, renamedFrom }) => renamedFrom ?? { path, version: before });
    const present = sources.filter(({ version }) => version !== absent);
    const asCode = present.filter((source) => !isExemptVersion(source.path, source.version, rules));
    return asCode.length < present.length ? [[path, asCode[0]?.version ?? absent]] : [];
  });
  return { ...result, tree: (await editTree(git, result.tree, edits)).tree };
}
