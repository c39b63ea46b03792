import { type Assessment, assess } from '../check/assess.js';
import { decidePush } from '../check/decide.js';
import { type Place, type Session, withSession } from '../check/session.js';
import { totalUp } from '../gate/summary.js';
import type { JudgedChange } from '../gate/verdict.js';
import { listCommits } from '../git/commits.js';
import { reportOn } from '../messages/status-report.js';
import { activityOf } from '../receipts/audit/activity.js';
import { importBranch } from '../receipts/import.js';
import { activityIn } from '../review/activity.js';
import { toLog } from '../review/log.js';
import { maskerOf } from '../review/secrets/index.js';
import type { StoredRecord } from '../state/records.js';
import { findBase, forkFinder } from './base.js';
import { changesSince } from './changes.js';
import { describeFiles } from './files.js';
import { describeFindings, openOn } from './findings.js';
import { recordsOfWork } from './history.js';
import { deferredEntries } from './ledger-entries.js';
import { maskReport } from './mask.js';
import type { Report } from './report.js';

export interface ReportOptions extends Place {
  /** The branch or commit that the work would be merged into. By default, the nearest trunk. */
  base?: string;
}

/** The reviews of the current work: the branch's own commits, pushed or not, and what is uncommitted. */
export async function buildReport({ base: requested, cwd, env }: ReportOptions = {}): Promise<Report> {
  const imported = await importBranch({ cwd, env }, forkFinder(requested));
  return withSession({ cwd, env, network: true }, async (session) => {
    const { git } = session;
    const assessment = await assess(session);
    const { parents, policy } = assessment.base;
    const branch = (await git.run(['branch', '--show-current'])).stdout.toString().trim() || null;
    const base = await findBase(session, parents, { branch, requested });
    const trusted = base ? [base.commit] : [];
    const commits = await listCommits(git, parents, trusted);
    const changes = await changesSince(git, assessment, base?.commit);

    // A push makes the gate trust a commit. Trusting only the base tells which were really reviewed.
    return withSession({ cwd, env, network: true, trusted, countsReceipts: true }, async (strict) => {
      const unproven = await owedBy(strict, assessment);
      const files = await describeFiles(strict, git, { assessment, changes, unproven });
      const open = openOn(strict, changes, assessment.items);
      const records = await recordsOfWork(strict, { assessment, changes, commits, open });
      const { state, debt, withheld, warnings } = reportOn(session, assessment);
      const entries = deferredEntries(session.repo, policy.config.ledger);
      return maskReport(await maskerOf(git), {
        format: 1,
        generated: new Date().toISOString(),
        state,
        branch,
        head: parents[0] ?? null,
        base,
        commits: commits.length,
        files,
        findings: describeFindings({ records, open, files, entries, rules: policy.rules }),
        rounds: toLog(records.filter(isRound)).reverse(),
        summary: totalUp([activityIn(strict.records, records), ...(imported.receipts ?? []).map(activityOf)]),
        debt,
        withheld,
        warnings: [...imported.warnings, ...warnings],
      });
    });
  });
}

/** A receipt may only repeat this clone's own review, or tell of a finding alone. */
function isRound(record: StoredRecord): boolean {
  return !record.receipt || record.kind !== 'review' || record.changes.length > 0;
}

async function owedBy(strict: Session, { base }: Assessment): Promise<JudgedChange[]> {
  const [head] = base.parents;
  return head ? (await decidePush(strict, head)).refused : [];
}
