import type { Assessment } from '../check/assess.js';
import { awaitingFindings, findingsOn } from '../check/carried-findings.js';
import type { Footing } from '../check/footing.js';
import type { Item } from '../check/item.js';
import type { Session } from '../check/session.js';
import { unavailableError } from '../errors.js';
import { absent, afterOf, beforeOf, type FileVersion, keyOf, pathText } from '../gate/change.js';
import { distinctFindings, type Finding } from '../gate/finding.js';
import { type Exhibit, sinceLastReview } from './exhibit.js';
import { loadContent } from './load-content.js';
import { findOrigins, type Origin } from './renames.js';
import { type Rendered, render } from './render.js';
import { type StartingPoint, startingPoints } from './starting-points.js';

/** Works out what to show for each of these items: the smallest diff that leaves nothing unseen. */
export async function prepareExhibits(
  session: Session,
  assessment: Assessment,
  items: Item[],
  audience: 'model' | 'person',
): Promise<Exhibit[]> {
  const { git } = session;
  const { footing } = assessment;
  await loadContent(git, assessment, items);
  const origins = await findOrigins(session, assessment, items);
  const plans: { item: Item; origin?: Origin; points: StartingPoint[] }[] = [];
  for (const item of items) {
    const origin = origins.get(item.change.path);
    plans.push({ item, origin, points: await startingPoints(session, footing, item, origin) });
  }

  const diffs = await render(
    git,
    plans.flatMap(({ item, points }) => points.map(({ file }) => ({ from: file, to: afterOf(item.change) }))),
  );
  let next = 0;
  const exhibits = plans.map(({ item, origin, points }): Exhibit => {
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
      carried: carriedTo(session, footing, item, from, origin),
    };
  });
  // The deletion that is half of a rename has been shown with it.
  const renamed = new Set(exhibits.map(({ removal }) => removal));
  return exhibits.filter(({ item }) => !renamed.has(item));
}

function carriedTo(
  session: Session,
  footing: Footing,
  item: Item,
  from: FileVersion,
  origin?: Origin,
): Finding[] {
  const { change, verdict, awaiting = [] } = item;
  const starts = [beforeOf(change), ...(origin?.removal ? [origin.file] : [])].map(keyOf);
  const inherited = starts.includes(keyOf(from)) ? [] : findingsOn(session, [from]);
  const formerly = origin && { path: origin.file.path, before: origin.removal?.change.before ?? absent };
  const moved = formerly ? awaitingFindings(session, formerly, footing.policy.rules) : [];
  return distinctFindings([...verdict.findings, ...awaiting, ...inherited, ...moved]).map((finding) =>
    finding.path !== undefined && finding.path === formerly?.path
      ? { ...finding, path: change.path }
      : finding,
  );
}
