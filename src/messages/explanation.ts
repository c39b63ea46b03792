import type { Assessment } from '../check/assess.js';
import { reachedFrom } from '../check/evidence.js';
import { mostRecordsPerPath } from '../check/evidence-loader.js';
import type { CommitBase } from '../check/history/commit-base.js';
import { mostCommits } from '../check/history/others-work.js';
import type { Session } from '../check/session.js';
import type { GitPath, Version } from '../gate/change.js';
import { afterOf, beforeOf } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf } from '../gate/decision.js';
import { targetOf } from '../gate/evidence.js';
import type { Finding } from '../gate/finding.js';
import type { Closure, ReviewedChange, Step } from '../gate/record.js';
import { withoutHolds } from '../gate/record.js';
import { isSatisfied, routesIn } from '../gate/verdict.js';
import { agentNames } from '../platform/agents.js';
import type { StoredRecord } from '../state/records.js';
import { timeOf } from '../state/records.js';
import { nextStep } from './next-step.js';
import type { ChangeReport, FindingReport, StatusReport } from './status-report.js';
import { changeReport, findingReport } from './status-report.js';

/** What `explain --json` prints. */
export interface Explanation extends Omit<ChangeReport, 'findings'>, Pick<StatusReport, 'next' | 'advice'> {
  /** The commit that made the change, if it is not the one that was asked about, or is published. */
  commit?: string;
  before: Version;
  after: Version;
  /** From `before` on, as far as they lead. */
  steps: ExplainedStep[];
  /** The part of the change that nothing covers. */
  missing?: { from: Version; to: Version };
  findings: ExplainedFinding[];
  /** For a published commit: the people who have signed an approval of it. */
  approved?: Act[];
  /** The same for the receipts whose key is no longer listed. They cover nothing. */
  revoked?: Act[];
  /** The searches that were cut short. More may be covered than was found. */
  bounds: string[];
}

export interface ExplainedStep extends Pick<Step, 'kind' | 'from' | 'to' | 'proofs' | 'commits'> {
  /** For a replay, the version that was merged onto `from`. */
  replayOf?: Version;
  reviews: Act[];
}

export interface ExplainedFinding extends FindingReport {
  fate:
    | 'open'
    | 'awaits a review'
    | 'resolved'
    | 'overridden'
    | 'dismissed'
    | 'deferred'
    | 'not on this version';
  closed?: Act;
}

/** Who did something, and when. */
export interface Act {
  by?: string;
  isPerson: boolean;
  at: string;
  /** The signer of the receipt that tells of it. */
  signer?: string;
  note?: string;
}

export async function explainFile(
  session: Session,
  assessment: Assessment,
  file: FileStatus,
): Promise<Explanation> {
  const { base, scope, paths } = assessment;
  const { change, verdict } = file;
  const { config } = base.policy;
  const isWhole = verdict.route || isSatisfied(verdict);
  const route = isWhole
    ? distinctSteps(routesIn(verdict).flat())
    : ((await reachedFrom(session, base, beforeOf(change)))[0]?.route ?? []);
  const next = nextStep(session, { items: [file], config, scope, paths });
  return {
    ...changeReport(file),
    before: change.before,
    after: change.after,
    steps: route.map((step) => explainStep(session, step)),
    missing: isWhole ? undefined : { from: route.at(-1)?.to ?? change.before, to: change.after },
    findings: explainFindings(session, file, route).map(({ finding, ...fate }) => ({
      ...findingReport(finding, base.policy.rules),
      ...fate,
    })),
    bounds: isWhole ? [] : await boundsOn(session, base, change.path),
    next: next?.command ?? null,
    advice: next?.advice ?? null,
  };
}

/** Where reviewers took the same step, it is told once, with all their reviews. */
function distinctSteps(steps: Step[]): Step[] {
  return [...new Map(steps.map((step) => [`${step.from} ${step.to}`, step])).values()];
}

function explainStep({ records }: Session, step: Step): ExplainedStep {
  const { kind, from, to, proofs, commits, replayOf } = step;
  const seen = replayOf ?? targetOf(step);
  const isOfStep = ({ path, starts, after }: ReviewedChange): boolean =>
    path === seen.path && after === seen.version && (replayOf !== undefined || starts.includes(from));
  const reviews = records
    .aboutVersion(seen)
    .filter((record) => record.kind === 'review' && record.changes.some(isOfStep));
  return {
    kind,
    from,
    to,
    proofs,
    commits: commits?.length ? commits : undefined,
    replayOf: replayOf?.version,
    // Each later receipt of a signer tells of the same review again.
    reviews: reviews
      .map(actOf)
      .reverse()
      .filter(
        ({ by, signer }, index, all) =>
          !signer || index === all.findIndex((one) => one.by === by && one.signer === signer),
      ),
  };
}

function explainFindings(
  { records }: Session,
  { change, verdict }: FileStatus,
  route: Step[],
): ({ finding: Finding } & Pick<ExplainedFinding, 'fate' | 'closed'>)[] {
  const versions = [
    afterOf(change),
    ...route.flatMap((step) => [targetOf(step), step.replayOf ?? []].flat()),
  ];
  const about = versions.flatMap((file) => records.aboutVersion(file));
  // A receipt ties a finding that was closed before the push to its file, and to no version.
  const signed = about
    .flatMap(({ receipt }) => (receipt ? records.fromReceipt(receipt.ref) : []))
    .flatMap((record) =>
      record.kind === 'review' ? record.findings : record.kind === 'closure' ? record.finding : [],
    )
    .filter(({ path }) => path === change.path);
  const ids = about
    .flatMap((record) =>
      record.kind === 'review'
        ? [...record.findings.map(({ id, holds }) => ({ id, at: holds })), ...record.resolved]
        : [],
    )
    .filter(({ at }) => at.some(({ path }) => versions.some((file) => file.path === path)));
  return [...new Set([...findingsOf([{ change, verdict }]), ...ids, ...signed].map(({ id }) => id))].flatMap(
    (id) => {
      // This clone's own come first. A receipt may repeat them, without their text.
      const history = records.aboutFinding(id).toSorted((a, b) => Number(!!a.receipt) - Number(!!b.receipt));
      const raised = history
        .flatMap((record) => (record.kind === 'review' ? record.findings : []))
        .find((one) => one.id === id);
      const closure = history.find((record) => record.kind === 'closure');
      const resolution = [...history, ...about].find(
        (record) => record.kind === 'review' && record.resolved.some((one) => one.id === id),
      );
      const isAmong = (findings: Finding[] = []): boolean => findings.some((one) => one.id === id);
      const ended = (): Pick<ExplainedFinding, 'fate' | 'closed'> => {
        if (isAmong(verdict.findings)) return { fate: 'open' };
        if (isAmong(verdict.awaiting)) return { fate: 'awaits a review' };
        if (closure)
          return { fate: closure.action === 'defer' ? 'deferred' : 'dismissed', closed: actOf(closure) };
        if (!resolution) return { fate: 'not on this version' };
        const closed = actOf(resolution);
        return { fate: closed.isPerson ? 'overridden' : 'resolved', closed };
      };
      return raised ? { finding: withoutHolds(raised), ...ended() } : [];
    },
  );
}

function actOf(record: StoredRecord): Act {
  const stamp = { at: timeOf(record.id).toISOString(), signer: record.receipt?.signer };
  if (record.kind === 'review')
    return { by: record.reviewer, isPerson: record.source === 'approve', ...stamp, note: record.note };
  const { by, reason } = record as StoredRecord<Closure>;
  return { by, isPerson: !agentNames.some((name) => name === by), ...stamp, note: reason || undefined };
}

async function boundsOn(
  { records, trust, loader }: Session,
  base: CommitBase,
  path: GitPath,
): Promise<string[]> {
  const { count: commits } = await (await trust.outside(base.upstream)).outline();
  return [
    records.aboutPath(path, mostRecordsPerPath + 1).length > mostRecordsPerPath &&
      `Only the file's latest ${mostRecordsPerPath} records were searched for a replay.`,
    commits === mostCommits && `Only the latest ${mostCommits} commits on other branches were searched.`,
    loader.cutShort.has(path) &&
      'Not every replay was tried: there were too many, or too many on top of each other.',
  ].filter((bound) => bound !== false);
}
