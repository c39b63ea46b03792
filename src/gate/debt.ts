import type { Change, GitPath } from './change.js';
import { isSatisfied, type JudgedChange } from './verdict.js';

type Edit = [path: GitPath, change: Change | undefined];

/**
 * For each path, the net change from its last trusted or covered version to the committed one. A debt never
 * changes. Those along a history share one map, which the one that was last read holds; the others are edits
 * to it. So a step to the next commit costs what that commit changes, however much is owed.
 */
export class Debt {
  private content: Map<GitPath, Change> | { next: Debt; edits: Edit[] };

  constructor(changes: Change[] = []) {
    this.content = new Map(changes.map((change) => [change.path, change]));
  }

  get size(): number {
    return this.read().size;
  }

  get(path: GitPath): Change | undefined {
    return this.read().get(path);
  }

  changes(): Change[] {
    return [...this.read().values()];
  }

  /** The debt after a commit, given the verdicts on its changes, each net of this debt. */
  after(judged: JudgedChange[]): Debt {
    const edits = judged.map(
      ({ change, verdict }): Edit => [change.path, isSatisfied(verdict) ? undefined : change],
    );
    const later = new Debt();
    later.content = { next: this, edits };
    return later;
  }

  private read(): Map<GitPath, Change> {
    const chain: [Debt, Edit[]][] = [];
    let holder: Debt = this;
    while (!(holder.content instanceof Map)) {
      chain.push([holder, holder.content.edits]);
      holder = holder.content.next;
    }
    const map = holder.content;
    for (const [debt, edits] of chain.reverse()) {
      holder.content = { next: debt, edits: edits.map(([path]) => [path, map.get(path)]) };
      for (const [path, change] of edits) change ? map.set(path, change) : map.delete(path);
      debt.content = map;
      holder = debt;
    }
    return map;
  }
}

/** A change together with the debt under it, as a pull request would show the two. */
export function netOf(change: Change, debt: Debt): Change {
  const owed = debt.get(change.path);
  if (!owed) return change;
  const net: Change = { path: change.path, before: owed.before, after: change.after };
  const formerPath = owed.formerPath ?? change.formerPath;
  if (formerPath) net.formerPath = formerPath;
  return owed.conflicted || change.conflicted ? { ...net, conflicted: true } : net;
}
