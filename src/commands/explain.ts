import nodePath from 'node:path';
import type { Assessment } from '../check/assess.js';
import { assess } from '../check/assess.js';
import type { Place, Session } from '../check/session.js';
import { withSession } from '../check/session.js';
import type { Scope } from '../check/work.js';
import type { FileStatus } from '../gate/decision.js';
import type { Commit } from '../git/commits.js';
import { listCommits, readCommit, resolveCommit } from '../git/commits.js';
import type { Explanation } from '../messages/explanation.js';
import { explainFile } from '../messages/explanation.js';
import { usageError } from '../platform/errors.js';
import { signaturesOn } from '../receipts/audit/signatures.js';
import { importReceipts, openArchive } from '../receipts/import.js';

export interface ExplainOptions extends Place {
  scope?: Scope;
  /** One file, as the user typed it. */
  path: string;
}

/** Why a change passes or does not. For a file that the scope leaves alone, that is its last committed change. */
export async function explain({
  scope = { kind: 'worktree' },
  path,
  ...place
}: ExplainOptions): Promise<Explanation> {
  const { explanation, commit } = await withSession({ ...place, network: true }, async (session) => {
    const assessment = await assess(session, { scope, paths: [path] });
    const file = theFile(assessment, path);
    const tip = scope.kind === 'commit' ? await resolveCommit(session.git, scope.revision) : undefined;
    const isPublished =
      tip && (await listCommits(session.git, [tip], await session.trust.tips())).length === 0;
    if (file && !isPublished) return { explanation: await explainFile(session, assessment, file) };
    return { commit: await lastChange(session, tip ?? assessment.base.parents[0], path) };
  });
  if (explanation) return explanation;

  // A clone trusts whatever is on its remote. To tell who reviewed a commit, only what lies under it is trusted.
  const { oid, parents } = commit as Commit;
  const [parent] = parents;
  const trusted = parent ? [parent] : [];
  const { warnings } = await importReceipts({ ...place, base: trusted, head: oid });
  return withSession({ ...place, network: true, trusted, countsReceipts: true }, async (session) => {
    const range: Scope = parent
      ? { kind: 'range', base: parent, head: oid }
      : { kind: 'commit', revision: oid };
    const assessment = await assess(session, { scope: range, paths: [path] });
    const file = theFile(assessment, path) as FileStatus;
    const found = await explainFile(session, assessment, file);
    const versions = [found.after, ...found.steps.flatMap(({ replayOf }) => replayOf ?? [])];
    const files = versions.map((version) => ({ path: file.change.path, version }));
    const archive = warnings.length === 0 ? await openArchive(session) : undefined;
    const signatures = archive && (await signaturesOn(archive, files));
    const bounds = [...found.bounds, ...warnings];
    return { ...found, ...signatures, bounds, commit: oid, next: null, advice: null };
  });
}

function theFile({ items, setAside }: Assessment, typed: string): FileStatus | undefined {
  const [file, other] = [...items, ...setAside];
  if (other) throw usageError(`"${typed}" is a folder with several changes.`, 'Name one file.');
  return file;
}

/** Along first parents, so that merged work is the merge's change. */
async function lastChange({ git, cwd }: Session, tip: string | undefined, typed: string): Promise<Commit> {
  const args = ['rev-list', '--max-count=1', '--first-parent', tip ?? '', '--', nodePath.resolve(cwd, typed)];
  const oid = tip && (await git.run(args)).stdout.toString().trim();
  if (oid) return readCommit(git, oid);
  throw usageError(`"${typed}" has no change to explain, and no commit has it.`);
}
