import type { Assessment } from '../check/assess.js';
import type { Session } from '../check/session.js';
import { afterOf, beforeOf, type FileVersion, keyOf } from '../gate/change.js';
import type { FileStatus } from '../gate/file-status.js';
import { distinctFindings, type Finding } from '../gate/finding.js';
import type { RecordedFinding, Review, ReviewedChange } from '../gate/record.js';
import { noteBases } from '../state/bases.js';
import { keepBlobs } from '../state/blobs.js';
import { withConflictSides } from './conflict-sides.js';
import { type FileDiff, isNew } from './file-diff.js';

/** What one reviewer was shown, and what came of it. */
export interface ReviewResult {
  fileDiffs: FileDiff[];
  /** Files that were not shown, but whose open findings were. */
  unshownFiles: FileStatus[];
  raised: RecordedFinding[];
  /** The ids that it is entitled to resolve, and did. */
  resolved: string[];
  about: Pick<Review, 'reviewer' | 'source' | 'round' | 'fingerprint' | 'note' | 'cost' | 'askedAbout'>;
}

/** Writes a review. Each finding that it was shown and did not resolve carries over to the versions now current. */
export async function recordReview(
  session: Session,
  { base, items }: Assessment,
  result: ReviewResult,
): Promise<void> {
  const { fileDiffs, about } = result;
  const raised = result.raised.map((finding) => ({
    ...finding,
    holds: holdersOf(finding, fileDiffs, items),
  }));
  const earlier = openFindingsByFile(result);
  // Raising a finding again in the same words is neither a new one nor a way to resolve it.
  const isResolved = (finding: Finding): boolean =>
    result.resolved.includes(finding.id) && !raised.some((other) => isSame(finding, other));
  const fresh = raised.filter(
    (finding) => !earlier.some((old) => isSame(finding, old) && covers(old, finding)),
  );

  const review: Review = {
    kind: 'review',
    ...about,
    changes: await withConflictSides(session, base, fileDiffs.flatMap(reviewedChanges)),
    findings: [...earlier.filter((finding) => !isResolved(finding)), ...fresh],
    resolved: earlier.filter(isResolved).map(({ id, holds }) => ({ id, at: holds })),
  };
  // A secret stays where the user put it.
  const shown = fileDiffs.filter(({ item, hunks }) => !item.withheld && hunks !== '');
  await keepBlobs(
    session.git,
    session.layout,
    shown.flatMap(({ item: { change } }) => [change.before, change.after]),
  );
  noteBases(session.layout, base.upstream);
  session.records.add(review);
}

/** Whether these files hold anything new. Work is not new for having had no whole answer when the finding was raised. */
export function hasChangedSince({ records }: Session, findingId: string, fileDiffs: FileDiff[]): boolean {
  const first = records.aboutFinding(findingId).at(-1);
  const asked = new Set(first?.kind === 'review' ? first.askedAbout?.map(keyOf) : []);
  return fileDiffs.some((fileDiff) => isNew(fileDiff) && !asked.has(keyOf(afterOf(fileDiff.item.change))));
}

/** The open findings that a reviewer is shown, each with the current versions that it holds. */
export function openFindingsByFile({
  fileDiffs,
  unshownFiles,
}: Pick<ReviewResult, 'fileDiffs' | 'unshownFiles'>): RecordedFinding[] {
  const holders = [
    ...fileDiffs.map(({ item, carried }) => ({ file: afterOf(item.change), findings: carried })),
    ...unshownFiles.map(({ change, verdict }) => ({ file: afterOf(change), findings: verdict.findings })),
  ];
  const held = new Map<string, FileVersion[]>();
  for (const { file, findings } of holders) {
    for (const { id } of findings) held.set(id, [...(held.get(id) ?? []), file]);
  }
  const findings = distinctFindings(holders.flatMap((holder) => holder.findings));
  return findings.map((finding) => ({ ...finding, holds: held.get(finding.id) ?? [] }));
}

/** A finding also holds the changed file that it names, if that was not shown this time, or has a new name. */
function holdersOf(
  { path, holds }: RecordedFinding,
  fileDiffs: FileDiff[],
  items: FileStatus[],
): FileVersion[] {
  const renamed = fileDiffs.filter(({ from }) => from.path === path).map(({ item }) => item);
  const named = [...renamed, ...items.filter(({ change }) => change.path === path)].map(({ change }) =>
    afterOf(change),
  );
  return [...new Map([...named, ...holds].map((file) => [file.path, file])).values()];
}

function reviewedChanges({ item, from, removal, passes }: FileDiff): ReviewedChange[] {
  const toChange = ({ change, committed, isPending }: FileStatus): ReviewedChange => {
    const starts = [
      change.before,
      ...(isPending ? [committed] : []),
      ...(from.path === change.path && item.change === change ? [from.version] : []),
    ];
    return { path: change.path, starts: [...new Set(starts)], after: change.after, passes: passes + 1 };
  };
  return removal
    ? [{ ...toChange(item), renamedFrom: beforeOf(removal.change) }, toChange(removal)]
    : [toChange(item)];
}

function isSame(a: Finding, b: Finding): boolean {
  return a.path === b.path && a.severity === b.severity && a.title === b.title && a.detail === b.detail;
}

function covers(old: RecordedFinding, fresh: RecordedFinding): boolean {
  return fresh.holds.every(({ path }) => old.holds.some((file) => file.path === path));
}
