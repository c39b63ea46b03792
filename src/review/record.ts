import type { Assessment } from '../check/assess.js';
import { marksOfChange, trailsOf } from '../check/findings.js';
import type { Session } from '../check/session.js';
import { isWholeRange } from '../check/work.js';
import { rulesByPathOf } from '../config/rules.js';
import type { GitPath } from '../gate/change.js';
import { absent, afterOf, beforeOf, type FileVersion, keyOf } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import type { Finding } from '../gate/finding.js';
import { distinctFindings } from '../gate/finding.js';
import { marksLeft, settleFindings } from '../gate/following.js';
import type { ChangeMarks } from '../gate/footprint.js';
import { footprintOf } from '../gate/footprint.js';
import { blocks, holding, mayResolve } from '../gate/path-rules.js';
import type { RecordedFinding, Resolution, Review, ReviewedChange } from '../gate/record.js';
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
  assessment: Assessment,
  result: ReviewResult,
): Promise<void> {
  const { base, whole } = assessment;
  const { rules } = base.policy;
  const fileDiffs = result.fileDiffs.filter(({ isContext }) => !isContext);
  const raised = result.raised.map((finding) => ({ ...finding, holds: holdersOf(finding, result, whole) }));
  const earlier = openFindingsByFile(result);
  const isEntitled = (finding: Finding): boolean =>
    result.about.source === 'approve' ||
    mayResolve(
      result.about.source === 'review' ? result.about.reviewer : undefined,
      finding,
      raiserOf(session, finding),
      rulesByPathOf(base.policy.config),
    );
  const ended = earlier.filter((finding) => result.resolved.includes(finding.id) && isEntitled(finding));
  const settled = settleFindings(
    earlier,
    raised,
    ended.map(({ id }) => id),
  );
  const changes = new Map(whole.map(({ change }) => [change.path, change]));
  const open = settled.open.map((finding) =>
    holding(
      finding,
      finding.holds.map((file) => changes.get(file.path) ?? file),
      rules,
    ),
  );
  const files = new Footprints(session, [...whole, ...result.unshownFiles], fileDiffs);
  const review: Review = {
    kind: 'review',
    ...result.about,
    isOfBranch: isWholeRange(assessment.scope) || session.trust.isFixed || undefined,
    changes: await withConflictSides(session, base, fileDiffs.flatMap(reviewedChanges)),
    findings: await Promise.all(open.map((finding) => files.hold(finding))),
    resolved: await Promise.all(settled.resolved.map((finding) => files.resolve(finding))),
    work: open.some((finding) => blocks(finding, rules))
      ? { tree: base.tree, upstream: base.upstream, changes: whole.map(({ change }) => change) }
      : undefined,
  };

  // A secret stays where the user put it.
  const shown = result.fileDiffs.filter(({ item, hunks }) => !item.withheld && hunks !== '');
  await keepBlobs(
    session.git,
    session.layout,
    shown.flatMap(({ item: { change } }) => [change.before, change.after]),
  );
  noteBases(session.layout, base.upstream);
  session.records.add(review);
}

export function raiserOf({ records }: Session, { id }: Finding): string | undefined {
  const first = records.aboutFinding(id).findLast((record) => record.kind === 'review');
  return first?.reviewer;
}

/** Whether these files hold anything new. Work is not new for having had no whole answer when the finding was raised. */
export function hasChangedSince({ records }: Session, findingId: string, fileDiffs: FileDiff[]): boolean {
  const history = records.aboutFinding(findingId);
  // Nor for having been reviewed only in another clone.
  const looks = history.filter((record) => record.receipt || record === history.at(-1));
  const asked = new Set(
    looks.flatMap((look) => (look.kind === 'review' && look.askedAbout) || []).map(keyOf),
  );
  return fileDiffs.some((fileDiff) => isNew(fileDiff) && !asked.has(keyOf(afterOf(fileDiff.item.change))));
}

/** Ties findings to the lines of the changes that they are about. */
class Footprints {
  private readonly starts: Map<GitPath, FileVersion>;
  private readonly marks = new Map<string, Promise<ChangeMarks>>();

  constructor(
    private readonly session: Session,
    files: FileStatus[],
    fileDiffs: FileDiff[],
  ) {
    const changes = [...files.map((item) => ({ item, removal: undefined })), ...fileDiffs];
    this.starts = new Map(
      changes.map(({ item, removal }) => [item.change.path, beforeOf((removal ?? item).change)]),
    );
  }

  async hold(finding: RecordedFinding): Promise<RecordedFinding> {
    const holds = finding.holds.map(async (file) => {
      const line = file.path === finding.path ? finding.line : undefined;
      return { ...file, footprint: footprintOf(await this.marksOf(file), line) };
    });
    return { ...finding, holds: await Promise.all(holds) };
  }

  async resolve({ id, holds }: RecordedFinding): Promise<Resolution> {
    const left = holds.map(async (file) => {
      const trails = [file, this.startOf(file)].flatMap(({ path }) => trailsOf(this.session, path));
      return marksLeft(
        trails.filter(({ finding }) => finding.id === id),
        (await this.marksOf(file)).after,
      );
    });
    return { id, at: holds, left: (await Promise.all(left)).flat() };
  }

  private startOf({ path }: FileVersion): FileVersion {
    return this.starts.get(path) ?? { path, version: absent };
  }

  private marksOf(file: FileVersion): Promise<ChangeMarks> {
    const marks = this.marks.get(keyOf(file)) ?? marksOfChange(this.session.git, this.startOf(file), file);
    this.marks.set(keyOf(file), marks);
    return marks;
  }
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

/**
 * A finding also holds the changed file that it names, if that was not shown this time, or has a new name. One
 * on a possible fix holds what that was to fix.
 */
function holdersOf(finding: RecordedFinding, result: ReviewResult, items: FileStatus[]): FileVersion[] {
  const { path } = finding;
  const { fileDiffs, unshownFiles } = result;
  const isOnFix = fileDiffs.some(
    ({ item, isContext }) => isContext && finding.holds.some((file) => file.path === item.change.path),
  );
  const toFix = [
    ...fileDiffs.filter(({ carried }) => carried.length > 0).map(({ item }) => item),
    ...unshownFiles,
  ];
  const holds = [...finding.holds, ...(isOnFix ? toFix.map(({ change }) => afterOf(change)) : [])];
  const renamed = fileDiffs.filter(({ from }) => from.path === path).map(({ item }) => item);
  const named = [...renamed, ...items.filter(({ change }) => change.path === path)].map(({ change }) =>
    afterOf(change),
  );
  return [...new Map([...named, ...holds].map((file) => [file.path, file])).values()];
}

function reviewedChanges({
  item,
  from,
  proofs,
  seenBy,
  renamedFrom,
  removal,
  passes,
}: FileDiff): ReviewedChange[] {
  const { path, after } = item.change;
  if (proofs && from.path === path) return [{ path, starts: [from.version], after, passes: passes + 1 }];
  const toChange = ({ change, committed, isPending }: FileStatus): ReviewedChange => {
    const starts = [
      change.before,
      ...(isPending ? [committed] : []),
      ...(from.path === change.path && item.change === change ? [from.version] : []),
    ];
    const unshown = starts.filter((version) => keyOf({ path: change.path, version }) !== keyOf(from));
    const buildsOn = seenBy && Object.fromEntries(unshown.map((version) => [version, seenBy]));
    return {
      path: change.path,
      starts: [...new Set(starts)],
      buildsOn,
      after: change.after,
      passes: passes + 1,
    };
  };
  return removal
    ? [{ ...toChange(item), renamedFrom: beforeOf(removal.change) }, toChange(removal)]
    : [{ ...toChange(item), renamedFrom }];
}
