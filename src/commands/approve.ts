import { randomUUID } from 'node:crypto';
import os from 'node:os';
import type { Assessment } from '../check/assess.js';
import { assess } from '../check/assess.js';
import { decideWork } from '../check/decide.js';
import { configOnDisk } from '../check/policies.js';
import { type Session, withSession } from '../check/session.js';
import type { GitPath } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { stateOf, unsatisfied } from '../gate/decision.js';
import { withoutHolds } from '../gate/record.js';
import { commandFor } from '../messages/next-step.js';
import { type FindingReport, findingReport, type StatusReport } from '../messages/status-report.js';
import { requirePerson } from '../platform/person.js';
import { workToApprove } from '../receipts/to-approve.js';
import { prepareFileDiffs } from '../review/prepare.js';
import { pruneIfDue } from '../review/prune.js';
import { openFindingsByFile, recordReview } from '../review/record.js';
import { conclude, type ReviewOptions } from './conclude.js';

export interface Approval {
  diff: string;
  files: number;
  /** Approving overrides these. */
  findings: FindingReport[];
}

export interface ApproveRequest extends ReviewOptions {
  /** Leaves out the other files, which the caller knows to be covered. */
  only?: GitPath[];
  note?: string;
  /** What a person would type to get here, if that is not `approve`. */
  command?: string;
  /** Shows the person the diff, and returns their answer. */
  confirm: (approval: Approval) => Promise<boolean>;
}

/** A person reads what is not covered and confirms it: the built-in reviewer, and the recorded override. */
export async function approve(request: ApproveRequest): Promise<StatusReport> {
  await withSession({ ...request, network: true }, async (session) => {
    const { scope = { kind: 'worktree' }, paths } = request;
    requirePerson(
      session.env,
      'approve',
      request.command ?? commandFor(session, 'approve', { scope, paths }),
    );
    configOnDisk(session.repo);
    const assessment = await assess(session, { scope: request.scope, paths: request.paths });
    // An untracked secret is rarely meant for a commit, so it has to be asked for by name.
    const items = [
      ...unsatisfied(assessment.items),
      ...(assessment.paths.length > 0 ? assessment.setAside : []),
    ].filter(({ change }) => request.only?.includes(change.path) ?? true);
    await putToPerson(session, assessment, items, request);
  });
  const report = await conclude(request);
  await pruneIfDue(request);
  return report;
}

/** Shows a person all of each change that rules want approved, whatever reviews it has had. False if there is none. */
export function approveForRules({
  target,
  head,
  ...request
}: ApproveRequest & { target: string; head: string; command: string }): Promise<boolean> {
  return withSession({ ...request, network: true }, async (session) => {
    const work = await workToApprove(session, target, head);
    if (!work) return false;
    requirePerson(session.env, 'approve', request.command);
    const { base, files, refused } = await decideWork(session, work);
    const scope = { kind: 'range', base: target, head } as const;
    const assessment = { scope, paths: [], base, state: stateOf(files), items: files, whole: files };
    await putToPerson(session, { ...assessment, setAside: [], staleInIndex: [] }, refused, request);
    return true;
  });
}

async function putToPerson(
  session: Session,
  assessment: Assessment,
  items: FileStatus[],
  request: ApproveRequest,
): Promise<void> {
  if (items.length === 0) return;

  session.records.requireWritable();
  const fileDiffs = await prepareFileDiffs(session, assessment, items, 'person');
  const open = openFindingsByFile({ fileDiffs, unshownFiles: [] });
  const { rules } = assessment.base.policy;
  const diff = fileDiffs.map(({ heading, hunks }) => heading + hunks).join('');
  const findings = open.map((finding) => findingReport(withoutHolds(finding), rules));
  if (!(await request.confirm({ diff, files: items.length, findings }))) return;

  const fingerprint = assessment.snapshot?.fingerprint.id;
  const about = {
    reviewer: await personsName(session),
    source: 'approve',
    round: randomUUID(),
    fingerprint,
    note: request.note,
  } as const;
  await recordReview(session, assessment, {
    fileDiffs,
    unshownFiles: [],
    raised: [],
    resolved: open.map(({ id }) => id),
    about,
  });
}

export async function personsName({ git }: Session): Promise<string> {
  const { stdout } = await git.run(['config', 'user.name'], { allow: [1] });
  return stdout.toString().trim() || os.userInfo().username;
}
