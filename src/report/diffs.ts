import { Withholding } from '../check/withheld.js';
import { absent, afterOf, beforeOf } from '../gate/change.js';
import type { TreeChange } from '../git/diff.js';
import type { Git } from '../git/git.js';
import { type Rendered, render } from '../review/render.js';
import type { ReportedFile } from './report.js';

type Diff = Pick<ReportedFile, 'withheld' | 'notes' | 'added' | 'removed' | 'diff'>;

// In characters. Past these a browser crawls, and nobody reads on.
const largestDiff = 300_000;
const largestTotal = 3_000_000;
const atOnce = 200;

const nothing = { notes: [], added: 0, removed: 0, diff: '' };

/** The diff of each change, with credentials masked, unless either of its sides is withheld. */
export async function diffsOf(git: Git, parents: string[], changes: TreeChange[]): Promise<Diff[]> {
  const all = changes.map((change) => ({
    from: change.renamedFrom ?? beforeOf(change),
    to: afterOf(change),
  }));
  const withholding = new Withholding(
    git,
    parents,
    all.flatMap(({ from, to }) => [from, to]),
  );
  const diffs: Diff[] = [];
  let room = largestTotal;
  for (let start = 0; start < all.length; start += atOnce) {
    const pairs = all.slice(start, start + atOnce);
    const rendered = await render(git, pairs);
    for (const [index, { from, to }] of pairs.entries()) {
      const isNew = from.version === absent || from.path !== to.path;
      const withheld = (await withholding.of(from, isNew)) ?? (await withholding.of(to, isNew));
      const diff = withheld
        ? { withheld, ...nothing }
        : toDiff(rendered[index] as Rendered, Math.min(room, largestDiff));
      room -= diff.diff.length;
      diffs.push(diff);
    }
  }
  return diffs;
}

function toDiff({ heading, hunks }: Rendered, room: number): Diff {
  const facts = {
    notes:
      heading.match(
        /^(was:|now:|encoding:|bytes:|line ends:|old mode|new mode|new file mode (?!100644)).*/gm,
      ) ?? [],
    added: hunks.match(/\n\+/g)?.length ?? 0,
    removed: hunks.match(/\n-/g)?.length ?? 0,
  };
  return hunks.length > room ? { withheld: 'too-large', ...facts, diff: '' } : { ...facts, diff: hunks };
}
