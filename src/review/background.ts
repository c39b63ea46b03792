import path from 'node:path';
import type { Assessment } from '../check/assess.js';
import { displacedFindings } from '../check/carried-findings.js';
import { type Footing, settledVersion } from '../check/footing.js';
import type { Session } from '../check/session.js';
import { toGateError } from '../errors.js';
import { type GitPath, isRegularFile, modeOf, modes, oidOf, pathText, toGitPath } from '../gate/change.js';
import { hasSecretName } from '../gate/secrets.js';
import { textOf } from '../gate/text.js';
import type { Git } from '../git/git.js';
import { openEntriesConcerning } from '../ledger/concerning.js';
import { locateLedger } from '../ledger/locate.js';
import { readLedger } from '../ledger/operations.js';
import { type LedgerContent, parseLedger } from '../ledger/read/parse.js';
import { checklistToInject } from '../task/inject.js';
import type { Consultation } from './consult.js';
import type { Brief } from './prompt.js';

const longestText = 40_000;
const mostSettled = 50;
const longestSettled = 500;

/** What a reviewer is told beside the diff: the project's instructions, the task, and what is settled. */
export async function gatherBackground(
  session: Session,
  { footing, scope, items }: Assessment,
  warn: (warning: string) => void,
): Promise<Consultation['background']> {
  const { blockOn, ledger: ledgerFile } = footing.policy.config;
  const instructions = await readInstructions(session.git, footing);
  const ledger = readDeferred(session, ledgerFile, warn);
  const { checklist, warning } = await checklistToInject(session.repo, session.env);
  if (warning) warn(warning);
  const task = checklist && cut(checklist);
  const displaced = scope.kind === 'worktree' ? displacedFindings(session, items, blockOn) : [];
  return (exhibits) => {
    const paths = [...new Set(exhibits.flatMap(({ item, from }) => [item.change.path, from.path]))];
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
async function readInstructions(git: Git, footing: Footing): Promise<Brief['instructions']> {
  const files = footing.policy.config.instructions.map(async (name) => {
    const text = await readSettled(git, footing, path.posix.normalize(name));
    return text?.trim() ? [{ name, text: cut(text) }] : [];
  });
  return (await Promise.all(files)).flat();
}

/** A file's text in the parent, short of any debt. One link is followed, as in `AGENTS.md -> CLAUDE.md`. */
export async function readSettled(
  git: Git,
  footing: Footing,
  name: string,
  follow = true,
): Promise<string | undefined> {
  const file = toGitPath(name);
  const version = await settledVersion(git, footing, file);
  const isLink = follow && modeOf(version) === modes.symlink;
  if (hasSecretName(file) || !(isLink || isRegularFile(version))) return undefined;
  const text = textOf(file, (await git.read(oidOf(version))).content);
  return isLink && text ? readSettled(git, footing, path.posix.join(name, '..', text), false) : text;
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
