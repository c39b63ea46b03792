import type { Change, FileVersion, GitPath } from '../gate/change.js';
import { afterOf, beforeOf } from '../gate/change.js';
import type { Trail } from '../gate/evidence.js';
import { openFindings, resolvedOn } from '../gate/evidence.js';
import type { Finding } from '../gate/finding.js';
import { distinctFindings } from '../gate/finding.js';
import { follows } from '../gate/following.js';
import type { ChangeMarks, Marks } from '../gate/footprint.js';
import { marksOf } from '../gate/footprint.js';
import { blocks, holding } from '../gate/path-rules.js';
import type { Rules } from '../gate/policy.js';
import { textOf } from '../gate/text.js';
import type { Git } from '../git/git.js';
import { sampleBlob, sampleEdit } from './content.js';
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

export async function marksOfChange(git: Git, from: FileVersion, to: FileVersion): Promise<ChangeMarks> {
  const [before, after] = await Promise.all([sampleBlob(git, from), sampleEdit(git, to)]);
  const marks = (file: FileVersion, bytes: Buffer = Buffer.alloc(0)): Marks =>
    // A binary is one line, so that any change to it is in the same place.
    marksOf(textOf(file.path, bytes) ?? file.version);
  return { before: marks(from, before?.bytes), after: marks(to, after?.bytes) };
}
