import path from 'node:path';
import type { Assessment } from '../check/assess.js';
import { findingsOn } from '../check/findings.js';
import type { CommitBase } from '../check/history/commit-base.js';
import { recentReviews } from '../check/rounds.js';
import type { Session } from '../check/session.js';
import { readSettled } from '../check/settled-text.js';
import { type GitPath, pathText, toGitPath } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf } from '../gate/decision.js';
import type { Finding, Severity } from '../gate/finding.js';
import { blocks } from '../gate/finding.js';
import type { Git } from '../git/git.js';
import { locateLedger } from '../ledger/locate.js';
import { readLedger } from '../ledger/operations.js';
import { type LedgerContent, parseLedger } from '../ledger/read/parse.js';
import { openEntriesConcerning } from '../ledger/select.js';
import { toGateError } from '../platform/errors.js';
import { checklistToInject } from '../task/inject.js';
import type { Consultation } from './consult.js';
import type { Brief } from './prompt.js';
import { maskerOf } from './secrets/index.js';

const longestText = 40_000;
const mostSettled = 50;
const longestSettled = 500;

/** What a reviewer is told beside the diff: the project's instructions, the task, and what is settled. */
export async function gatherBackground(
  session: Session,
  { base, scope, items }: Assessment,
  warn: (warning: string) => void,
): Promise<Consultation['background']> {
  const { blockOn, ledger: ledgerFile } = base.policy.config;
  const instructions = await readInstructions(session.git, base);
  const ledger = readDeferred(session, ledgerFile, warn);
  const { checklist, warning } = await checklistToInject(session.repo, session.env);
  if (warning) warn(warning);
  const task = checklist && cut((await maskerOf(session.git)).prose(checklist));
  const displaced = scope.kind === 'plan' ? [] : displacedFindings(session, items, blockOn);
  return (fileDiffs) => {
    const paths = [...new Set(fileDiffs.flatMap(({ item, from }) => [item.change.path, from.path]))];
    const deferred = openEntriesConcerning(ledger, paths.map(pathText)).map(
      ({ id, title, location }) => `${location}: ${title} (deferred as ${id})`,
    );
    const settled = [...closedFindings(session, paths), ...deferred]
      .slice(0, mostSettled)
      .map((line) => line.slice(0, longestSettled));
    return {
      subject: scope.kind === 'plan' ? 'plan' : 'change',
      blockOn,
      instructions,
      task,
      settled,
      displaced,
    };
  };
}

/** Without the ledger a reviewer can only raise more, so one that cannot be read stops no review. */
function readDeferred({ repo }: Session, name: string, warn: (warning: string) => void): LedgerContent {
  try {
    return readLedger(locateLedger(repo, name));
  } catch (error) {
    warn(`${toGateError(error).message} The reviewer was not told what is deferred.`);
    return parseLedger('');
  }
}

function cut(text: string): string {
  return text.length > longestText ? `${text.slice(0, longestText)}\n[cut here]` : text;
}

/** The instruction files as the parent has them, so that a change cannot brief its own reviewer. */
async function readInstructions(git: Git, base: CommitBase): Promise<Brief['instructions']> {
  const files = base.policy.config.instructions.map(async (name) => {
    const text = await readSettled(git, base, path.posix.normalize(name));
    return text?.trim() ? [{ name, text: cut((await maskerOf(git)).file(toGitPath(name), text)) }] : [];
  });
  return (await Promise.all(files)).flat();
}

/** What was dismissed or deferred about these files, so that it is not raised again. */
function closedFindings({ records }: Session, paths: GitPath[]): string[] {
  const closures = ['' as GitPath, ...paths]
    .flatMap((file) => records.aboutPath(file, 100))
    .filter((record) => record.kind === 'closure')
    // The ledger speaks for what was deferred, where it can tell the file.
    .filter(({ action, finding }) => action === 'dismiss' || finding.path === undefined);
  return closures.map(({ action, finding, reason }) => {
    const where = finding.path === undefined ? '' : `${pathText(finding.path)}: `;
    return `${where}${finding.title} (${finding.severity}, ${action === 'dismiss' ? 'dismissed' : 'deferred'}: ${reason})`;
  });
}

/** The last review's blocking findings that follow to none of these files. The faulty lines may only have moved. */
function displacedFindings(session: Session, items: FileStatus[], blockOn: Severity): Finding[] {
  const [latest] = recentReviews(session.records, 1);
  const following = new Set(findingsOf(items).map(({ id }) => id));
  return findingsOn(session, latest?.findings.flatMap(({ holds }) => holds) ?? []).filter(
    (finding) => blocks(finding, blockOn) && !following.has(finding.id),
  );
}
