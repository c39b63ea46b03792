import { absent, toGitPath, type Version } from '../../gate/change.js';
import type { Git } from '../../git/git.js';
import { makeTree } from '../../git/trees.js';
import { unavailableError } from '../../platform/errors.js';

export interface Pair {
  /** Before, and after. */
  versions: Version[];
  /** It gets git's default algorithm, which is the fastest. */
  isLarge: boolean;
}

const options = ['--patch', '--text', '--no-ext-diff', '--no-textconv', '--no-renames', '--no-color'];

/** The hunks of each pair. They go together, under numbers for names, so that no attribute applies. */
export async function diffBlobs(git: Git, pairs: Pair[], contextLines: number): Promise<string[]> {
  const hunks: (string | undefined)[] = [];
  for (const isLarge of new Set(pairs.map((pair) => pair.isLarge))) {
    const treeOfSide = (side: number): Promise<string> =>
      makeTree(
        git,
        pairs.map(({ versions, ...pair }, index) => [
          toGitPath(String(index)),
          (pair.isLarge === isLarge && versions[side]) || absent,
        ]),
      );
    const trees = await Promise.all([0, 1].map(treeOfSide));
    const algorithm = `--diff-algorithm=${isLarge ? 'myers' : 'histogram'}`;
    const { stdout } = await git.runOnObjects(
      ['diff-tree', ...options, algorithm, `--unified=${contextLines}`, ...trees],
      { index: git.newIndex(), config: ['diff.suppressBlankEmpty=false'] },
    );
    // Every line of a hunk has a prefix, so content cannot pass for this header.
    for (const patch of `\n${stdout.toString()}`.split('\ndiff --git a/').slice(1)) {
      const start = patch.indexOf('\n@@ ');
      hunks[Number.parseInt(patch, 10)] = start < 0 ? '' : `${patch.slice(start + 1).replace(/\n$/, '')}\n`;
    }
  }
  return pairs.map(({ versions: [before, after] }, index) => {
    if (before !== after && hunks[index] === undefined) {
      throw unavailableError('git diff-tree left out a file.');
    }
    return hunks[index] ?? '';
  });
}
