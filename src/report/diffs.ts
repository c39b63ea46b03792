import { afterOf, beforeOf } from '../gate/change.js';
import { hasSecretName } from '../gate/secrets.js';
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

/** The diff of each change, unless either of its sides may hold a secret. */
export async function diffsOf(git: Git, changes: TreeChange[]): Promise<Diff[]> {
  const diffs: Diff[] = [];
  let room = largestTotal;
  for (let start = 0; start < changes.length; start += atOnce) {
    const pairs = changes
      .slice(start, start + atOnce)
      .map((change) => ({ from: change.renamedFrom ?? beforeOf(change), to: afterOf(change) }));
    const rendered = await render(git, pairs);
    for (const [index, { from, to }] of pairs.entries()) {
      const isSecret = hasSecretName(from.path) || hasSecretName(to.path);
      const diff = toDiff(rendered[index] as Rendered, isSecret, Math.min(room, largestDiff));
      room -= diff.diff.length;
      diffs.push(diff);
    }
  }
  return diffs;
}

function toDiff({ heading, hunks, isWithheld }: Rendered, isSecret: boolean, room: number): Diff {
  if (isSecret) return { withheld: 'secret', ...nothing };
  if (isWithheld) {
    return {
      withheld: /^(was|now): text file too large/m.test(heading) ? 'too-large' : 'secret',
      ...nothing,
    };
  }
  const facts = {
    notes: heading.match(/^(was:|now:|old mode|new mode|new file mode (?!100644)).*/gm) ?? [],
    added: hunks.match(/\n\+/g)?.length ?? 0,
    removed: hunks.match(/\n-/g)?.length ?? 0,
  };
  return hunks.length > room ? { withheld: 'too-large', ...facts, diff: '' } : { ...facts, diff: hunks };
}
