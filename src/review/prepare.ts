import type { Assessment } from '../check/assess.js';
import { awaitingFindings, findingsOn } from '../check/carried-findings.js';
import type { CommitBase } from '../check/history/commit-base.js';
import type { Session } from '../check/session.js';
import { absent, afterOf, beforeOf, type FileVersion, keyOf, pathText } from '../gate/change.js';
import type { FileStatus } from '../gate/file-status.js';
import { distinctFindings, type Finding } from '../gate/finding.js';
import { unavailableError } from '../platform/errors.js';
import { type FileDiff, sinceLastReview } from './file-diff.js';
import { loadContent } from './load-content.js';
import { findOrigins, type Origin } from './renames.js';
import { type Rendered, render } from './render.js';
import { type StartingPoint, startingPoints } from './starting-points.js';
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
  const plans: { item: FileStatus; origin?: Origin; points: StartingPoint[] }[] = [];
  for (const item of items) {
    const origin = origins.get(item.change.path);
    plans.push({ item, origin, points: await startingPoints(session, base, item, origin) });
  }

  const pairs = plans.flatMap(({ item, points }) =>
    points.map(({ file }) => ({ from: file, to: afterOf(item.change) })),
  );
  const paths = pairs.flatMap(({ from, to }) => [from.path, to.path]);
  const generated = audience === 'model' ? await findGenerated(git, base, paths) : undefined;
  const diffs = await render(git, pairs, audience, generated);
  let next = 0;
  const fileDiffs = plans.map(({ item, origin, points }): FileDiff => {
    const options = points.map((point) => ({ ...point, ...(diffs[next++] as Rendered) }));
    // The latest review wins a tie.
    const [best] = options
      .filter(({ isWithheld }) => audience === 'person' || !isWithheld)
      .sort((a, b) => a.hunks.length - b.hunks.length || b.passes - a.passes);
    if (!best) {
      throw unavailableError(`${pathText(item.change.path)} changed while it was being read.`, 'Try again.');
    }
    const { file: from, hunks } = best;
    const heading = best.passes > 0 ? best.heading.replace('\n', `\n${sinceLastReview}\n`) : best.heading;
    const last = item.verdict.route?.at(-1)?.passes;
    const passes = typeof last === 'number' ? last : Math.max(...options.map((option) => option.passes));
    const removal = from.path === item.change.path ? undefined : origin?.removal;
    return {
      item,
      from,
      removal,
      heading,
      hunks,
      passes,
      carried: carriedTo(session, base, item, from, origin),
    };
  });
  // The deletion that is half of a rename has been shown with it.
  const renamed = new Set(fileDiffs.map(({ removal }) => removal));
  return fileDiffs.filter(({ item }) => !renamed.has(item));
}

function carriedTo(
  session: Session,
  base: CommitBase,
  item: FileStatus,
  from: FileVersion,
  origin?: Origin,
): Finding[] {
  const { change, verdict, awaiting = [] } = item;
  const starts = [beforeOf(change), ...(origin?.removal ? [origin.file] : [])].map(keyOf);
  const inherited = starts.includes(keyOf(from)) ? [] : findingsOn(session, [from]);
  const formerly = origin && { path: origin.file.path, before: origin.removal?.change.before ?? absent };
  const moved = formerly ? awaitingFindings(session, formerly, base.policy.rules) : [];
  return distinctFindings([...verdict.findings, ...awaiting, ...inherited, ...moved]).map((finding) =>
    finding.path !== undefined && finding.path === formerly?.path
      ? { ...finding, path: change.path }
      : finding,
  );
}
