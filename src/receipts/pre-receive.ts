import type { Place } from '../check/session.js';
import { isListedBranch } from '../gate/path-rules.js';
import { holdsNoWork } from '../gate/push.js';
import type { Git } from '../git/git.js';
import { branchAtHead, readHead } from '../git/head.js';
import { fields } from '../git/run.js';
import { supportedGitVersion } from '../git/version.js';
import type { HookOutcome } from '../messages/refusal.js';
import { pass } from '../messages/refusal.js';
import { unavailableError, usageError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';
import { receiptRefs } from './format/ref-name.js';
import { readTerms, type Terms } from './terms.js';
import { withoutState } from './verify/clean-room.js';
import { judgeRange } from './verify/judge-range.js';
import { lockoutAdvice, lockoutAt } from './verify/lockout.js';
import { describeVerification, toVerification } from './verify/report.js';
import { ownSource, type Source } from './verify/sources.js';

const branchRefs = 'refs/heads/';

interface Update {
  ref: string;
  /** Absent for a ref that is created, or deleted. */
  from?: string;
  to?: string;
}

interface Server {
  git: Git;
  /** The default branch, whose config and signers rule every ref. */
  trunk: string;
  terms: Terms;
  sources: () => Promise<Source[]>;
}

/** Verifies a push on the server. `input` is what git gives the hook. */
export function preReceive(input: string, place: Place = {}): Promise<HookOutcome> {
  const updates = input.split('\n').filter(Boolean).map(parseUpdate);
  return withoutState(place, async (git) => {
    await supportedGitVersion(git.place);
    const trunk = await branchAtHead(git);
    const terms = await trunkTerms(git, trunk, updates);
    const next = await commitAt(git, updates.find(({ ref }) => ref === trunk)?.to);
    const lockout = next && (await lockoutAt(git, next, 'the pushed commit'));
    if (lockout) return refusal(trunk, `${printable(lockout)} ${lockoutAdvice}.\n`);
    if (!terms) return pass;
    const arriving = updates.flatMap(({ ref, to }) => (to ? { name: ref, oid: to } : []));
    const server = { git, trunk, terms, sources: async () => [await ownSource(git, arriving)] };
    for (const update of updates) {
      const objection = await objectionTo(server, update);
      if (objection) return refusal(update.ref, objection);
    }
    return pass;
  });
}

function refusal(ref: string, objection: string): HookOutcome {
  return { refused: true, message: `review-gate: ${printable(ref)} refused. ${objection}` };
}

function parseUpdate(line: string): Update {
  const [, from, to, ref] = /^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) ([^ ]+)$/.exec(line) ?? [];
  if (!ref) throw unavailableError(`git gave pre-receive a line that cannot be read: ${line}`);
  const present = (oid = ''): string | undefined => (/^0+$/.test(oid) ? undefined : oid);
  return { ref, from: present(from), to: present(to) };
}

/** Nothing until the default branch has opted in, so the push that does so is the last to go unchecked. */
async function trunkTerms(git: Git, trunk: string, updates: Update[]): Promise<Terms | undefined> {
  const tip = await readHead(git);
  if (tip) return readTerms(git, tip, trunk || 'HEAD');
  if (updates.every(({ ref }) => holdsNoWork(ref)) || (await branchTips(git)).length === 0) return undefined;
  throw usageError(
    `The server's default branch, ${trunk}, does not exist, so there is no policy to go by.`,
    'In the repository on the server, run: git symbolic-ref HEAD refs/heads/BRANCH',
  );
}

async function objectionTo(server: Server, update: Update): Promise<string | undefined> {
  const { git, trunk, terms, sources } = server;
  const { ref, from, to } = update;
  if (ref.startsWith(receiptRefs) && from) return 'A receipt is never changed or deleted by a push.\n';
  if (holdsNoWork(ref) || !isVerified(server, ref)) return undefined;
  const [old, head] = await Promise.all([from, to].map((oid) => commitAt(git, oid)));
  if (ref === trunk && !(await isFastForward(git, terms.commit, head))) {
    return 'The default branch is never rewound by a push. Make the change in a new commit instead.\n';
  }
  if (!to) return undefined;
  if (!head) {
    return (await isOnDefaultBranch(server, to))
      ? undefined
      : 'It leads to a tree or a file that the default branch does not hold. Commit that, and tag the commit.\n';
  }
  // A tag adds nothing to the branch that it is on.
  const trusted = [
    terms.commit,
    ...(old ? [old] : []),
    ...(ref.startsWith('refs/tags/') ? await branchTips(git, (name) => isVerified(server, name)) : []),
  ];
  // Work has to be pushed somewhere before others can approve it.
  const isProtected = ref === trunk || (terms.config.receipts?.branches && ref.startsWith(branchRefs));
  const target = isProtected ? (old ?? terms.commit) : undefined;
  const judgement = await judgeRange(git, { terms, trusted, head, sources, target });
  const isCovered = judgement.uncovered.length === 0;
  if (isCovered && judgement.unapproved.length === 0) return undefined;
  const owed = describeVerification(
    toVerification({ base: (isCovered && target) || terms.commit, head }, judgement),
  );
  return `${owed}\nAnother clone can do that only once it has these commits, from a branch that the server takes.\n`;
}

/** The default branch always is, since it holds the policy. */
function isVerified({ trunk, terms }: Server, ref: string): boolean {
  const branches = terms.config.receipts?.branches;
  if (!branches || ref === trunk || !ref.startsWith(branchRefs)) return true;
  return isListedBranch(ref.slice(branchRefs.length), branches);
}

/**
 * A forced push adds no change to judge. Yet it can bring back a revoked key, or make a checkpoint that
 * nobody reviewed the tip.
 */
async function isFastForward(git: Git, tip: string, head: string | undefined): Promise<boolean> {
  if (!head) return false;
  return (await git.run(['merge-base', '--is-ancestor', tip, head], { allow: [1] })).code === 0;
}

/** Receipts speak of commits, so nothing else can vouch for a tree or a blob. */
async function isOnDefaultBranch({ git, terms }: Server, oid: string): Promise<boolean> {
  const { stdout } = await git.run(['rev-list', '--objects', `^${terms.commit}^{tree}`, `${oid}^{}`]);
  return stdout.length === 0;
}

async function commitAt(git: Git, oid: string | undefined): Promise<string | undefined> {
  const object = oid ? await git.info(`${oid}^{}`) : undefined;
  return object?.type === 'commit' ? object.oid : undefined;
}

async function branchTips(git: Git, isWanted = (_ref: string): boolean => true): Promise<string[]> {
  const { stdout } = await git.run(['for-each-ref', '--format=%(objectname) %(refname)', branchRefs]);
  const branches = fields(stdout, '\n').map((line) => line.split(' ') as [oid: string, ref: string]);
  return branches.filter(([, ref]) => isWanted(ref)).map(([oid]) => oid);
}
