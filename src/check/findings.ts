import type { Change, FileVersion, GitPath } from '../gate/change.js';
import { afterOf, beforeOf } from '../gate/change.js';
import { findingsOf } from '../gate/decision.js';
import type { Trail } from '../gate/evidence.js';
import { openFindings, resolvedOn } from '../gate/evidence.js';
import type { Finding } from '../gate/finding.js';
import { distinctFindings } from '../gate/finding.js';
import { follows, takesOver } from '../gate/following.js';
import type { ChangeMarks, Mark, Marks } from '../gate/footprint.js';
import { marksOf } from '../gate/footprint.js';
import { blocks, holding } from '../gate/path-rules.js';
import type { Rules } from '../gate/policy.js';
import { textOf } from '../gate/text.js';
import type { JudgedChange } from '../gate/verdict.js';
import type { Git } from '../git/git.js';
import { sampleBlob, sampleEdit } from './content.js';
import { recentReviews } from './rounds.js';
import type { Sources } from './sources.js';

const mostLookedBack = 50;

/** Those that are open on these very versions. */
export function findingsOn({ loader }: Sources, files: FileVersion[]): Finding[] {
  const evidence = loader.evidenceAbout(files);
  return distinctFindings(files.flatMap((file) => openFindings(file, evidence)));
}

/** A file's findings, with those of this worktree's last review of it: format 1 did not index them by path. */
export function trailsOf({ loader, records }: Sources, path: GitPath): Trail[] {
  const last = records
    .aboutPath(path, mostLookedBack)
    .find(({ kind, worktree }) => kind === 'review' && worktree === records.worktree);
  const trails = loader.trailsOn(path);
  const isMissing = ({ finding }: Trail): boolean => !trails.some((known) => known.finding.id === finding.id);
  return [...trails, ...loader.trailsIn(last ? [last] : [], path).filter(isMissing)];
}

/** The blocking findings that follow to a change. `from` is what it starts from, if that had another name. */
export async function followingFindings(
  session: Sources,
  change: Change,
  rules: Rules,
  from = beforeOf(change),
): Promise<Finding[]> {
  const trails = [...new Set([change.path, from.path])]
    .flatMap((path) => trailsOf(session, path))
    .map((trail) => ({ ...trail, finding: holding(trail.finding, [change], rules) }))
    .filter(({ finding, left }) => blocks(finding, rules) && left?.length !== 0);
  if (trails.length === 0) return [];
  const marks = await marksOfChange(session.git, from, afterOf(change));
  const resolved = resolvedOn(afterOf(change), session.loader.evidenceAbout([afterOf(change)]));
  return distinctFindings(
    trails
      .filter((trail) => follows(trail, marks) && !resolved.includes(trail.finding.id))
      .map(({ finding }) =>
        finding.path === from.path ? holding({ ...finding, path: change.path }, [from], rules) : finding,
      ),
  );
}

/** The blocking findings that this worktree's latest reviews have left open, on code that is in none of `files`. */
export function strayTrails({ loader, records }: Sources, files: JudgedChange[], rules: Rules): Trail[] {
  const held = new Set(findingsOf(files).map(({ id }) => id));
  const paths = recentReviews(records).flatMap(({ findings }) => findings.flatMap(({ path }) => path ?? []));
  return [...new Set(paths)]
    .flatMap((path) => loader.trailsOn(path).filter(({ finding }) => finding.path === path))
    .filter(
      ({ finding, isLocal, left }) => isLocal && !left && blocks(finding, rules) && !held.has(finding.id),
    );
}

/** Those of them whose code has been moved into this change's file. */
export async function movedFindings(git: Git, change: Change, strays: Trail[]): Promise<Finding[]> {
  const others = strays.filter(({ finding }) => finding.path !== change.path);
  if (others.length === 0) return [];
  const marks = await marksOfChange(git, beforeOf(change), afterOf(change));
  return others
    .filter((trail) => takesOver(trail, marks))
    .map(({ finding, footprint }) => ({
      ...finding,
      path: change.path,
      line: finding.line && marks.after.get(footprint?.made[0] as Mark),
    }));
}

export async function marksOfChange(git: Git, from: FileVersion, to: FileVersion): Promise<ChangeMarks> {
  const [before, after] = await Promise.all([sampleBlob(git, from), sampleEdit(git, to)]);
  const marks = (file: FileVersion, bytes: Buffer = Buffer.alloc(0)): Marks =>
    // A binary is one line, so that any change to it is in the same place.
    marksOf(textOf(file.path, bytes) ?? file.version);
  return { before: marks(from, before?.bytes), after: marks(to, after?.bytes) };
}
