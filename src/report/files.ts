import type { Assessment } from '../check/assess.js';
import type { Session } from '../check/session.js';
import { absent, type GitPath } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { isExempt } from '../gate/exempt.js';
import type { JudgedChange } from '../gate/verdict.js';
import type { TreeChange } from '../git/diff.js';
import type { Git } from '../git/git.js';
import { displayPath } from '../messages/status-report.js';
import { diffsOf } from './diffs.js';
import { openOn } from './findings.js';
import type { FileState, ReportedFile } from './report.js';

interface Work {
  assessment: Assessment;
  changes: TreeChange[];
  /** What the branch's commits would owe if none of them were trusted. */
  unproven: JudgedChange[];
}

const worstFirst: FileState[] = [
  'findings',
  'needs-approval',
  'unreviewed',
  'below-floor',
  'trusted',
  'covered',
  'exempt',
];

/** Each file with its state and diff. The two halves of a rename are one file. `git` holds their content. */
export async function describeFiles(session: Session, git: Git, work: Work): Promise<ReportedFile[]> {
  const { assessment, changes, unproven } = work;
  const [items, owed] = [byItsPath(assessment.items), byItsPath(unproven)];
  const byPath = new Map(changes.map((change) => [change.path, change]));
  const statesOf = (change: TreeChange): FileState[] => {
    const pushed = owed.get(change.path)?.verdict.state;
    const item = items.get(change.path);
    const states: FileState[] = [isExempt(change, assessment.base.policy.rules) ? 'exempt' : 'covered'];
    if (item) states.push(item.verdict.state);
    if (pushed && !item?.isDebt) states.push(pushed === 'findings' && !item ? pushed : 'trusted');
    return states;
  };

  const formerNames = new Set(changes.map(({ renamedFrom }) => renamedFrom?.path));
  const shown = changes.filter(({ path }) => !formerNames.has(path));
  const diffs = await diffsOf(git, assessment.base.parents, shown);
  return shown.map((change, index) => {
    const { path, renamedFrom } = change;
    const halves = [change, ...(renamedFrom ? [byPath.get(renamedFrom.path) as TreeChange] : [])];
    const own = halves.flatMap((half): FileStatus | never[] => items.get(half.path) ?? []);
    const states = halves.flatMap(statesOf);
    return {
      path: displayPath(path),
      state: worstFirst.find((state) => states.includes(state)) as FileState,
      kind: kindOf(change),
      renamedFrom: renamedFrom && displayPath(renamedFrom.path),
      debt: own.some(({ isDebt }) => isDebt),
      uncommitted: own.some(({ isPending }) => isPending),
      ...(diffs[index] as (typeof diffs)[number]),
      findings: openOn(session, halves, own).map(({ id }) => id),
    };
  });
}

function byItsPath<Entry extends JudgedChange>(entries: Entry[]): Map<GitPath, Entry> {
  return new Map(entries.map((entry) => [entry.change.path, entry]));
}

function kindOf({ before, after, conflicted, renamedFrom }: TreeChange): ReportedFile['kind'] {
  if (renamedFrom) return 'renamed';
  if (conflicted) return 'conflict';
  if (before === absent) return 'added';
  return after === absent ? 'deleted' : 'modified';
}
