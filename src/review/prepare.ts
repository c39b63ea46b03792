import type { Assessment } from '../check/assess.js';
import { findingsOn, followingFindings, movedFindings, strayTrails } from '../check/findings.js';
import { loadContent } from '../check/load-content.js';
import type { Session } from '../check/session.js';
import { isWholeRange } from '../check/work.js';
import { afterOf, beforeOf, type FileVersion, keyOf, pathText } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf } from '../gate/decision.js';
import { distinctFindings, type Finding } from '../gate/finding.js';
import { passesOf } from '../gate/route.js';
import { unavailableError } from '../platform/errors.js';
import { type Conflict, conflictMarks, findConflicts } from './diffs/conflicts.js';
import { fitDiffs } from './diffs/fit.js';
import { afterProofs, type FileDiff, marked, sinceLastReview } from './file-diff.js';
import { findOrigins, type Origin, startOf } from './renames.js';
import { type Rendered, render } from './render.js';
import { findReplaysOnTheWay, type StartingPoint, startingPoints } from './starting-points.js';
import { findGenerated } from './summaries/generated.js';

/** A starting point, and the version that stands for it in the diff. */
interface Option extends StartingPoint {
  /** A conflict, with its markers and its base. */
  conflict?: FileVersion;
}

/** Works out what to show for each of these items: the smallest diff that leaves nothing unseen. */
export async function prepareFileDiffs(
  session: Session,
  assessment: Assessment,
  items: FileStatus[],
  audience: 'model' | 'person',
  hasTools = false,
): Promise<FileDiff[]> {
  const { git } = session;
  const { base, scope } = assessment;
  await loadContent(git, assessment, items);
  const origins = await findOrigins(session, assessment, items);
  const isWhole = isWholeRange(scope);
  if (!isWhole) await findReplaysOnTheWay(session, base, items);
  const conflicts = await findConflicts(session, base, isWhole ? [] : items);
  const { rules } = base.policy;
  const strays = strayTrails(session, assessment.whole, rules);
  const plans: { item: FileStatus; origin?: Origin; following: Finding[]; points: Option[] }[] = [];
  for (const item of items) {
    const origin = origins.get(item.change.path);
    const renamed = origin ? await followingFindings(session, item.change, rules, startOf(origin)) : [];
    const moved = item.verdict.route ? [] : await movedFindings(git, item.change, strays);
    const following = [...moved, ...findingsOf([item]), ...renamed];
    const points = await startingPoints(session, base, { item, origin, following });
    const offered = isWhole ? points.filter(({ passes, proofs }) => passes === 0 && !proofs) : points;
    plans.push({ item, origin, following, points: withConflicts(item, offered, conflicts.get(item)) });
  }

  const pairs = plans.flatMap(({ item, points }) =>
    points.map(({ file, conflict }) => ({ from: conflict ?? file, to: afterOf(item.change) })),
  );
  const paths = pairs.flatMap(({ from, to }) => [from.path, to.path]);
  const generated = audience === 'model' ? await findGenerated(git, base, paths) : undefined;
  const diffs = await render(git, pairs, audience, generated && { generated, hasTools });
  let next = 0;
  const fileDiffs = plans.map(({ item, origin, following, points }) => {
    const options = points.map((point) => ({ ...point, ...(diffs[next++] as Rendered) }));
    // The latest review wins a tie.
    const sorted = options
      .filter(({ isWithheld }) => audience === 'person' || !isWithheld)
      .sort((a, b) => a.hunks.length - b.hunks.length || b.passes - a.passes);
    // A merge's conflict is longer with its base, and cannot be judged without.
    const isPlain = item.change.conflicted && sorted[0]?.passes === 0;
    const best = (isPlain && sorted.find(({ conflict }) => conflict)) || sorted[0];
    if (!best) {
      throw unavailableError(`${pathText(item.change.path)} changed while it was being read.`, 'Try again.');
    }
    const { file: from, hunks, text } = best;
    const conflict = item.change.conflicted
      ? best.passes === 0 && !item.isDebt && conflictMarks.merge
      : best.conflict && conflictMarks.replay;
    const heading = marked(
      best.heading,
      conflict,
      best.passes > 0 && sinceLastReview,
      best.proofs && afterProofs,
    );
    const last = item.verdict.route && passesOf(item.verdict.route);
    const passes = typeof last === 'number' ? last : Math.max(...options.map((option) => option.passes));
    const removal = from.path === item.change.path ? undefined : origin?.removal;
    return {
      item,
      from,
      proofs: best.proofs,
      renamedFrom: best.renamedFrom,
      seenBy: best.seenBy,
      removal,
      heading,
      hunks,
      text,
      passes,
      carried: carriedTo(session, { item, from, origin }, following),
    };
  });
  // The deletion that is half of a rename has been shown with it.
  const renamed = new Set(fileDiffs.map(({ removal }) => removal));
  const distinct = fileDiffs.filter(({ item }) => !renamed.has(item));
  return audience === 'model' ? fitDiffs(distinct, hasTools) : distinct;
}

/** The diff of a resolution may start from its conflict. A merge's stands for the change's own start. */
function withConflicts({ change }: FileStatus, points: Option[], conflicts: Conflict[] = []): Option[] {
  const own = points.find(({ file }) => keyOf(file) === keyOf(beforeOf(change)));
  if (!own) return points;
  const options = conflicts.map((one) => ({ ...own, ...(change.conflicted ? {} : one), conflict: one.file }));
  return [...points, ...options];
}

/** Those that follow the code, and the milder ones on the reviewed version that the diff starts from. */
function carriedTo(
  session: Session,
  { item: { change, committed }, from, origin }: Pick<FileDiff, 'item' | 'from'> & { origin?: Origin },
  following: Finding[],
): Finding[] {
  const starts = [beforeOf(change), ...(origin ? [startOf(origin)] : [])].map(keyOf);
  // The review will lead on from the committed version too, so it must not step over what is open there.
  const onTheWay = [from, { path: change.path, version: committed }];
  const inherited = findingsOn(
    session,
    onTheWay.filter((file) => !starts.includes(keyOf(file))),
  );
  return distinctFindings([...inherited, ...following]).map((finding) =>
    origin && finding.path === origin.file.path ? { ...finding, path: change.path } : finding,
  );
}
