import type { Assessment } from '../check/assess.js';
import type { Session } from '../check/session.js';
import { afterOf, beforeOf, type FileVersion, type GitPath } from '../gate/change.js';
import { unsatisfied } from '../gate/decision.js';
import { targetOf } from '../gate/evidence.js';
import type { Finding } from '../gate/finding.js';
import { coverageOf } from '../gate/verdict.js';
import type { CommitNode } from '../git/commits.js';
import { diffCommits, type TreeChange } from '../git/diff.js';
import { lineageOf } from '../state/lineage.js';
import type { StoredRecord } from '../state/records.js';

interface Work {
  assessment: Assessment;
  changes: TreeChange[];
  commits: CommitNode[];
  open: Finding[];
}

const mostLookedBack = 20;

/**
 * The records that led to this work, the newest first and cut down to its files. They are found through
 * its versions and findings, never by time or by reading the rest.
 */
export async function recordsOfWork(session: Session, work: Work): Promise<StoredRecord[]> {
  const { records } = session;
  const versions = await versionsOf(session, work);
  // What the work starts from was reviewed, if at all, as part of other work.
  const lineage = lineageOf(records, versions, work.changes.map(beforeOf));
  const paths = new Set([...versions, ...lineage.versions].map(({ path }) => path));
  const found = new Set([
    ...lastLooks(session, work),
    ...work.open.flatMap(({ id }) => records.aboutFinding(id)),
    ...lineage.records,
  ]);

  // The set grows while it is walked: a finding leads to the round that raised it, and to its closure.
  for (const record of found) {
    const narrowed = narrow(record, paths);
    if (narrowed.kind !== 'review') continue;
    for (const { id } of [...narrowed.findings, ...narrowed.resolved]) {
      for (const other of records.aboutFinding(id)) found.add(other);
    }
  }
  return [...found].map((record) => narrow(record, paths)).sort((a, b) => (a.id < b.id ? 1 : -1));
}

/** Those in the commits, the index and the worktree, and those that a squash or an amend has left on the route. */
async function versionsOf({ git, loader }: Session, work: Work): Promise<FileVersion[]> {
  const { assessment, changes, commits } = work;
  const ordinary = commits.filter(({ parents }) => parents.length < 2);
  const committed = (await diffCommits(git, ordinary)).flat();
  const staged = assessment.snapshot?.staged.changes ?? [];
  const evidence = loader.evidenceFor(changes);
  const steps = changes
    .flatMap((change) => coverageOf(change, evidence, assessment.base.policy.rules))
    .flatMap(({ route = [] }) => route);
  return [...[...changes, ...committed, ...staged].map(afterOf), ...steps.map(targetOf)];
}

/** For a file that was edited since its last review here, that review. No version leads to it. */
function lastLooks({ records }: Session, { assessment }: Work): StoredRecord[] {
  return unsatisfied(assessment.items).flatMap(({ change: { path, before } }) => {
    const isOfThisEdit = (record: StoredRecord): boolean =>
      record.kind === 'review' &&
      record.worktree === records.worktree &&
      record.changes.some((change) => change.path === path && change.starts[0] === before);
    return records.aboutPath(path, mostLookedBack).find(isOfThisEdit) ?? [];
  });
}

function narrow(record: StoredRecord, paths: ReadonlySet<GitPath>): StoredRecord {
  if (record.kind !== 'review') return record;
  const isOurs = ({ path }: { path: GitPath }): boolean => paths.has(path);
  return {
    ...record,
    changes: record.changes.filter(isOurs),
    findings: record.findings.filter(({ holds }) => holds.length === 0 || holds.some(isOurs)),
    resolved: record.resolved.filter(({ at }) => at.some(isOurs)),
  };
}
