import type { Assessment } from '../check/assess.js';
import { findingsOn, followingFindings } from '../check/findings.js';
import { loadContent } from '../check/load-content.js';
import type { Session } from '../check/session.js';
import { afterOf, beforeOf, keyOf, pathText } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf } from '../gate/decision.js';
import { distinctFindings, type Finding } from '../gate/finding.js';
import { passesOf } from '../gate/route.js';
import { unavailableError } from '../platform/errors.js';
import { afterProofs, type FileDiff, sinceLastReview } from './file-diff.js';
import { findOrigins, type Origin, startOf } from './renames.js';
import { type Rendered, render } from './render.js';
import { findReplaysOnTheWay, type StartingPoint, startingPoints } from './starting-points.js';
import { findGenerated } from './summaries/generated.js';

/** Works out what to show for each of these items: the smallest diff that leaves nothing unseen. */
export async function prepareFileDiffs(
  session: Session,
  assessment: Assessment,
  items: FileStatus[],
  audience: 'model' | 'person',
): Promise<FileDiff[]> {
  const { git } = session;
  const { base } = assessment;
  await loadContent(git, assessment, items);
  const origins = await findOrigins(session, assessment, items);
  await findReplaysOnTheWay(session, base, items);
  const plans: { item: FileStatus; origin?: Origin; following: Finding[]; points: StartingPoint[] }[] = [];
  for (const item of items) {
    const origin = origins.get(item.change.path);
    const moved = origin
      ? await followingFindings(session, item.change, base.policy.rules, startOf(origin))
      : [];
    const following = [...findingsOf([item]), ...moved];
    plans.push({
      item,
      origin,
      following,
      points: await startingPoints(session, base, { item, origin, following }),
    });
  }

  const pairs = plans.flatMap(({ item, points }) =>
    points.map(({ file }) => ({ from: file, to: afterOf(item.change) })),
  );
  const paths = pairs.flatMap(({ from, to }) => [from.path, to.path]);
  const generated = audience === 'model' ? await findGenerated(git, base, paths) : undefined;
  const diffs = await render(git, pairs, audience, generated);
  let next = 0;
  const fileDiffs = plans.map(({ item, origin, following, points }): FileDiff => {
    const options = points.map((point) => ({ ...point, ...(diffs[next++] as Rendered) }));
    // The latest review wins a tie.
    const [best] = options
      .filter(({ isWithheld }) => audience === 'person' || !isWithheld)
      .sort((a, b) => a.hunks.length - b.hunks.length || b.passes - a.passes);
    if (!best) {
      throw unavailableError(`${pathText(item.change.path)} changed while it was being read.`, 'Try again.');
    }
    const { file: from, hunks } = best;
    const marks = [best.passes > 0 && sinceLastReview, best.proofs && afterProofs].filter(Boolean);
    const heading = best.heading.replace('\n', ['', ...marks, ''].join('\n'));
    const last = item.verdict.route && passesOf(item.verdict.route);
    const passes = typeof last === 'number' ? last : Math.max(...options.map((option) => option.passes));
    const removal = from.path === item.change.path ? undefined : origin?.removal;
    return {
      item,
      from,
      proofs: best.proofs,
      removal,
      heading,
      hunks,
      passes,
      carried: carriedTo(session, { item, from, origin }, following),
    };
  });
  // The deletion that is half of a rename has been shown with it.
  const renamed = new Set(fileDiffs.map(({ removal }) => removal));
  return fileDiffs.filter(({ item }) => !renamed.has(item));
}

/** Those that follow the code, and the milder ones on the reviewed version that the diff starts from. */
function carriedTo(
  session: Session,
  { item: { change }, from, origin }: Pick<FileDiff, 'item' | 'from'> & { origin?: Origin },
  following: Finding[],
): Finding[] {
  const starts = [beforeOf(change), ...(origin ? [startOf(origin)] : [])].map(keyOf);
  const inherited = starts.includes(keyOf(from)) ? [] : findingsOn(session, [from]);
  return distinctFindings([...inherited, ...following]).map((finding) =>
    origin && finding.path === origin.file.path ? { ...finding, path: change.path } : finding,
  );
}
