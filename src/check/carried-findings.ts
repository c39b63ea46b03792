import type { Change, FileVersion } from '../gate/change.js';
import { factsIn, openFindings } from '../gate/evidence.js';
import type { FileStatus } from '../gate/file-status.js';
import { blocks, distinctFindings, type Finding, type Severity } from '../gate/finding.js';
import type { Rules } from '../gate/policy.js';
import { recentReviews } from './rounds.js';
import type { Session } from './session.js';

const mostRecords = 50;

export function findingsOn({ loader }: Session, files: FileVersion[]): Finding[] {
  const evidence = loader.evidenceAbout(files);
  return distinctFindings(files.flatMap((file) => openFindings(file, evidence)));
}

/** The blocking findings that the last review of a file in this worktree left open. An edit does not erase them. */
export function awaitingFindings(
  session: Session,
  change: Pick<Change, 'path' | 'before'>,
  rules: Rules,
): Finding[] {
  const { records } = session;
  for (const record of records.aboutPath(change.path, mostRecords)) {
    if (record.kind !== 'review' || record.worktree !== records.worktree) continue;
    if (record.findings.length === 0 && record.changes.some(({ path }) => path === change.path)) return [];
    const files = [...factsIn(record).values()]
      .map(({ file }) => file)
      // What the change starts from is trusted or covered, whatever was once said of it.
      .filter(({ path, version }) => path === change.path && version !== change.before);
    return findingsOn(session, files).filter((finding) => blocks(finding, rules.blockOn));
  }
  return [];
}

/** The last review's blocking findings that hold no file any more. The faulty lines may have moved to another. */
export function displacedFindings(session: Session, items: FileStatus[], blockOn: Severity): Finding[] {
  const changed = new Set(items.map(({ change }) => change.path));
  const [latest] = recentReviews(session.records, 1);
  const gone = (latest?.findings ?? []).filter(({ holds }) => !holds.some(({ path }) => changed.has(path)));
  return findingsOn(
    session,
    gone.flatMap(({ holds }) => holds),
  ).filter((finding) => blocks(finding, blockOn));
}
