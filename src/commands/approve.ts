import { randomUUID } from 'node:crypto';
import os from 'node:os';
import { assess } from '../check/assess.js';
import { configOnDisk } from '../check/policies.js';
import { type Session, withSession } from '../check/session.js';
import { unsatisfied } from '../gate/decision.js';
import { withoutHolds } from '../gate/record.js';
import { commandFor } from '../messages/next-step.js';
import { type FindingReport, findingReport, type StatusReport } from '../messages/status-report.js';
import { requirePerson } from '../platform/person.js';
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
    ];
    if (items.length === 0) return;

    session.records.requireWritable();
    const fileDiffs = await prepareFileDiffs(session, assessment, items, 'person');
    const open = openFindingsByFile({ fileDiffs, unshownFiles: [] });
    const { blockOn } = assessment.base.policy.config;
    const diff = fileDiffs.map(({ heading, hunks }) => heading + hunks).join('');
    const findings = open.map((finding) => findingReport(withoutHolds(finding), blockOn));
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
  });
  const report = await conclude(request);
  await pruneIfDue(request);
  return report;
}

async function personsName({ git }: Session): Promise<string> {
  const { stdout } = await git.run(['config', 'user.name'], { allow: [1] });
  return stdout.toString().trim() || os.userInfo().username;
}
