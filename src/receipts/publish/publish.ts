import { type Place, type Session, type SessionOptions, withSession } from '../../check/session.js';
import { boundaryOf, listCommits } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { fields } from '../../git/run.js';
import { toGateError, unavailableError } from '../../platform/errors.js';
import { wrap } from '../format/container.js';
import { limits, type Receipt, type Signed } from '../format/receipt.js';
import { receiptRefs, refName } from '../format/ref-name.js';
import { writeStatement } from '../format/statement.js';
import { describeRemote } from '../remotes.js';
import { approvalEntries } from './approval-entries.js';
import { stateCalls } from './calls.js';
import { entriesFor } from './entries.js';
import { stateFindings } from './findings.js';
import type { SigningKey } from './key.js';
import { mergeEntries } from './merge-entries.js';
import { sign } from './sign.js';

export interface Work extends Pick<SessionOptions, 'policy'> {
  tip: string;
  /** Commits that the remote has already. The receipt is for those that they do not reach. */
  held: string[];
  /** More to leave out, which the remote may not have. */
  skipped?: string[];
  /** The tip of the branch that the work is meant for, if it is known. */
  trunk?: string;
  /** Whether the text of findings goes with them. */
  withText: boolean;
}

/** The receipts for some work: one, unless there is nothing to say or too much for one. */
export async function draftReceipts(outer: Session, work: Work): Promise<Receipt[]> {
  const { tip, held, skipped = [], trunk, policy, withText } = work;
  const commits = await listCommits(outer.git, [tip], [...held, ...skipped]);
  if (commits.length === 0) return [];
  const boundary = boundaryOf(commits);
  // With no trust in other branches, a rebase of our own pushed work is traced back to its reviews.
  const place: Place = { cwd: outer.cwd, env: outer.env };
  const statements = await withSession({ ...place, trusted: boundary, policy }, async (session) => {
    const own = await entriesFor(session, { commits, held });
    const merged = await mergeEntries(session, tip, trunk ? [trunk] : boundary);
    const drafts = [own, merged, await approvalEntries(session, tip, trunk)];
    const subjects = drafts.flatMap((draft) => draft.subjects);
    const findings = await stateFindings(session, subjects, withText);
    // If a push is cut short, no change goes up without its findings.
    const said = [...findings, ...drafts.flatMap(({ entries }) => entries)];
    return said.length > 0 ? [...said, ...stateCalls(session.records, subjects, findings)] : [];
  });
  // The root is in every full clone. The others are for shallow ones.
  const root = await outer.git.run(['rev-list', '--first-parent', '--max-parents=0', trunk ?? tip]);
  const anchors = new Set([...fields(root.stdout, '\n'), trunk ?? tip, ...boundary]);
  const history = [...anchors].slice(0, limits.historyCommits);
  return inParts(statements).map((part) => ({
    format: 2,
    commit: tip,
    time: Date.now(),
    history,
    changes: part.filter((one) => 'by' in one),
    findings: part.filter((one) => 'endings' in one),
    reviews: part.filter((one) => 'milliseconds' in one),
  }));
}

/** Signs the receipts and creates their refs. `git` must be allowed on the network. */
export async function publish(
  git: Git,
  key: SigningKey,
  receipts: Receipt[],
  urls: string[],
): Promise<Signed[]> {
  const committer = await committerOf(git);
  const all: Signed[] = [];
  const refspecs: string[] = [];
  for (const receipt of receipts) {
    const signed = await sign(git, key, writeStatement(receipt));
    const oid = await wrap(git, signed, committer);
    all.push(signed);
    refspecs.push(`${oid}:${refName(receipt, oid)}`);
  }
  for (const url of urls) await push(git, url, refspecs);
  return all;
}

/** Each item once, in lists that stay well under the size that a reader accepts. */
function inParts<Item>(items: Item[]): Item[][] {
  const parts: Item[][] = [];
  let room = 0;
  for (const [json, item] of new Map(items.map((one) => [JSON.stringify(one), one]))) {
    if (room < json.length) {
      parts.push([]);
      // Encoding can triple a path.
      room = limits.statementBytes / 4;
    }
    room -= json.length;
    parts.at(-1)?.push(item);
  }
  return parts;
}

/** A clone that only pushes may have no identity. */
async function committerOf(git: Git): Promise<string> {
  const { stdout } = await git.run(['var', 'GIT_COMMITTER_IDENT'], { allow: [128] });
  return stdout.toString().trim() || 'review-gate <review-gate> 0 +0000';
}

// No hook runs, ours or the user's, and nothing that the user set up for their own pushes rides along.
const quietPush = ['push', '--quiet', '--no-verify', '--no-follow-tags', '--recurse-submodules=no'];

async function push(git: Git, url: string, refspecs: string[]): Promise<void> {
  try {
    await git.runOnObjects([...quietPush, '--', url, ...refspecs], { config: ['push.pushOption='] });
  } catch (error) {
    throw unavailableError(
      `The receipt could not be published to ${describeRemote(url)}: ${toGateError(error).message}`,
      `Check that you may create refs under ${receiptRefs} there, then try again.`,
    );
  }
}
