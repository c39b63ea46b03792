import { afterOf, type Change, type FileVersion, keyOf, type Version } from './change.js';
import { type Evidence, factsAbout, openFindings, resolvedOn, type Trail } from './evidence.js';
import { distinctFindings, type Finding } from './finding.js';
import type { ChangeMarks, Mark, Marks } from './footprint.js';
import type { RecordedFinding } from './record.js';
import { findRoute } from './route.js';

/*
 * Findings follow the code. One that is open on some version of a file awaits a change to another version
 * if that change still holds the code that it is about. The next reviewer is then shown the finding, and
 * either resolves it or leaves it open on the new version too.
 */

/**
 * Whether a finding follows to work that is still to be reviewed: it keeps or replaces any line of the faulty
 * change, or goes on in the same place in the same worktree. Once resolved, only what the fix took out brings it back.
 */
export function follows(trail: Trail, { before, after }: ChangeMarks): boolean {
  const { footprint, isLocal, left } = trail;
  if (left) return left.some((mark) => after.has(mark));
  if (!footprint) return isLocal;
  const isSamePlace = footprint.lost.some((mark) => before.has(mark) && !after.has(mark));
  return (isLocal && isSamePlace) || footprint.made.some((mark) => after.has(mark) || before.has(mark));
}

/**
 * The findings that a covered change has stepped over, since its reviewer did not know of them. Either its
 * route leads through a faulty version, or it makes the faulty change again, or most of it.
 */
export function steppedOver(change: Change, evidence: Evidence): Finding[] {
  const marks = evidence.marks.get(changeKey(change));
  const found = suspects(change, evidence).filter(({ trail, isOnRoute }) => {
    if (!marks) return isOnRoute;
    return isOnRoute ? !trail.left || follows(trail, marks) : makesAgain(trail, marks);
  });
  return distinctFindings(found.map(({ trail }) => trail.finding));
}

/** Whether a change makes most of the faulty one. Less will not do for work that nobody is about to look at. */
export function makesAgain({ footprint }: Trail, { before, after }: ChangeMarks): boolean {
  const made = footprint?.made ?? [];
  return made.filter((mark) => after.has(mark) && !before.has(mark)).length > made.length / 2;
}

/** Whether a change to another file brings in the faulty line, or most of the faulty change. */
export function takesOver(trail: Trail, marks: ChangeMarks): boolean {
  // A footprint starts at its finding's line.
  const faulty = trail.finding.line ? trail.footprint?.made.slice(0, 1) : [];
  return bringsIn(marks, faulty) || makesAgain(trail, marks);
}

/** Whether a change brings in any of these marks. */
export function bringsIn({ before, after }: ChangeMarks, footprint: Mark[] = []): boolean {
  return footprint.some((mark) => after.has(mark) && !before.has(mark));
}

/** Whether `steppedOver` depends on the content, which is seldom. */
export function needsMarks(change: Change, evidence: Evidence): boolean {
  return factsAbout(afterOf(change), evidence).steps.length > 0 && suspects(change, evidence).length > 0;
}

export function changeKey(change: Change): string {
  return `${change.before} ${keyOf(afterOf(change))}`;
}

/** What a resolution on this version leaves of a finding's marks. */
export function marksLeft(trails: Trail[], after: Marks): Mark[] {
  const marks = trails.flatMap(({ footprint, left }) => left ?? footprint?.made ?? []);
  return [...new Set(marks)].filter((mark) => !after.has(mark));
}

function suspects(change: Change, evidence: Evidence): { trail: Trail; isOnRoute: boolean }[] {
  const trails = evidence.trailsOn(change.path);
  const earlier = versionsBefore(change, evidence);
  const isOnRoute = ({ version }: FileVersion): boolean =>
    findRoute({ ...change, after: version }, evidence, () => true) !== undefined;
  const onRoute = earlier
    .filter((file) => openFindings(file, evidence).length > 0 && isOnRoute(file))
    .flatMap((file) => openFindings(file, evidence))
    .map((finding) => trails.find((trail) => trail.finding.id === finding.id) ?? { finding, isLocal: false });
  const answered = new Set([
    ...[...earlier, afterOf(change)].flatMap((file) => resolvedOn(file, evidence)),
    ...openFindings(afterOf(change), evidence).map(({ id }) => id),
  ]);
  return [
    ...onRoute.map((trail) => ({ trail, isOnRoute: true })),
    ...trails.filter(({ left }) => !left).map((trail) => ({ trail, isOnRoute: false })),
  ].filter(({ trail }) => !answered.has(trail.finding.id));
}

/** The versions that steps lead from to a change's after, short of its two ends. */
function versionsBefore({ path, before, after }: Change, evidence: Evidence): FileVersion[] {
  const versions = new Set<Version>([after]);
  for (const version of versions) {
    for (const { from } of factsAbout({ path, version }, evidence).steps)
      if (from !== before) versions.add(from);
  }
  return [...versions].slice(1).map((version) => ({ path, version }));
}

/** What a review leaves of the findings that it was shown, given those that it raised and the ids that it resolved. */
export function settleFindings(
  earlier: RecordedFinding[],
  raised: RecordedFinding[],
  resolvedIds: string[],
): { open: RecordedFinding[]; resolved: RecordedFinding[] } {
  // Raising a finding again in the same words is neither a new one nor a way to resolve it.
  const isResolved = (finding: Finding): boolean =>
    resolvedIds.includes(finding.id) && !raised.some((other) => isSame(finding, other));
  const fresh = raised.filter(
    (finding) => !earlier.some((old) => isSame(finding, old) && covers(old, finding)),
  );
  return {
    open: [...earlier.filter((finding) => !isResolved(finding)), ...fresh],
    resolved: earlier.filter(isResolved),
  };
}

function isSame(a: Finding, b: Finding): boolean {
  return a.path === b.path && a.severity === b.severity && a.title === b.title && a.detail === b.detail;
}

function covers(old: RecordedFinding, fresh: RecordedFinding): boolean {
  return fresh.holds.every(({ path }) => old.holds.some((file) => file.path === path));
}
