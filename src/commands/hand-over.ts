import { type AssessOptions, assess } from '../check/assess.js';
import { findingsOn } from '../check/findings.js';
import { type Place, withSession } from '../check/session.js';
import { afterOf } from '../gate/change.js';
import { findingsOf } from '../gate/decision.js';
import { distinctFindings } from '../gate/finding.js';
import { diffTrees } from '../git/diff.js';
import { findingLine } from '../messages/lists.js';
import { type FindingReport, findingReport, type StatusReport } from '../messages/status-report.js';
import { type Imported, importBranch } from '../receipts/import.js';
import { forkFinder } from '../report/base.js';
import { status } from './status.js';

/** Brings in what the receipts say about the current branch, which others may have worked on. */
export function catchUp({ cwd, env }: Place): Promise<Imported> {
  return importBranch({ cwd, env }, forkFinder());
}

/** The open findings. Without a scope, they include those on the branch's pushed work, which `status` trusts. */
export async function listFindings(
  options: Place & Pick<AssessOptions, 'scope'> = {},
): Promise<Pick<StatusReport, 'findings' | 'warnings'>> {
  const imported = await catchUp(options);
  const { findings: pending } = await status(options);
  const isWhole = (options.scope?.kind ?? 'worktree') === 'worktree';
  const pushed = isWhole ? besides(await findingsOnBranch(options, imported), pending) : [];
  return { findings: [...pending, ...pushed], warnings: imported.warnings };
}

/** Tells of the blocking findings that stop no commit or push here, and will stop `verify`. */
export async function warningsOnBranch(
  place: Place,
  imported: Imported,
  listed: FindingReport[],
): Promise<string[]> {
  return besides(await findingsOnBranch(place, imported), listed)
    .filter(({ blocking }) => blocking)
    .map(
      (finding) => `This branch's pushed work fails \`verify\` while this is open: ${findingLine(finding)}`,
    );
}

async function findingsOnBranch({ cwd, env }: Place, { fork }: Imported): Promise<FindingReport[]> {
  if (!fork) return [];
  return withSession({ cwd, env, network: true, trusted: [fork], countsReceipts: true }, async (session) => {
    const { base, items } = await assess(session);
    const judged = new Set(items.map(({ change }) => change.path));
    const committed = (await diffTrees(session.git, fork, base.tree)).filter(({ path }) => !judged.has(path));
    const open = distinctFindings([...findingsOf(items), ...findingsOn(session, committed.map(afterOf))]);
    return open.map((finding) => findingReport(finding, base.policy.rules));
  });
}

function besides(findings: FindingReport[], listed: FindingReport[]): FindingReport[] {
  return findings.filter(({ id }) => !listed.some((other) => other.id === id));
}
