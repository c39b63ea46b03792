import { type Session, withSession } from '../../check/session.js';
import type { PushedRef } from '../../gate/push.js';
import { outside } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { fields } from '../../git/run.js';
import { toGateError, usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { readBaseline } from '../../state/installation.js';
import type { Receipt, Signed } from '../format/receipt.js';
import { Signers } from '../signers.js';
import { readTerms } from '../terms.js';
import type { Demand } from './demand.js';
import { isDryRun } from './dry-run.js';
import { findKey, setKey } from './key.js';
import { draftReceipts, publish } from './publish.js';

/** A push that the gate has let pass. */
export interface PassedPush {
  remote: string;
  url: string;
  pushed: PushedRef[];
  /** What the remote said that those refs hold now. */
  replaced: string[];
}

// A cloud agent or a newcomer has no key. Nothing passes for that: `verify` asks for the receipt.
const keyless = `review-gate: This push has no receipt, because this clone names no SSH key.
\`verify\` fails until someone with a listed key runs \`review-gate attest\`. If you have one, name it first:
  ${setKey}
`;

/** Publishes the receipts for a push, ahead of it. Returns a warning, if there is one to give. */
export async function publishForPush(
  outer: Session,
  push: PassedPush,
  { commit, trunk, withText }: Demand,
): Promise<string | undefined> {
  if (isDryRun()) return undefined;
  const held = [...push.replaced, ...(await otherBranches(outer.git, push))];
  const skipped = readBaseline(outer.layout) ?? [];
  // A fork may not have caught up with the trunk, whose commits are not ours to speak for.
  if (trunk && trunk.remote !== push.remote) skipped.push(trunk.commit);
  const receipts: Receipt[] = [];
  const fresh = await outside(outer.git, push.pushed, [...held, ...skipped]);
  for (const tip of new Set(fresh.map((ref) => ref.commit))) {
    receipts.push(...(await draftReceipts(outer, { tip, held, skipped, trunk: trunk?.commit, withText })));
  }
  if (receipts.length === 0) return undefined;
  const key = await findKey(outer.git);
  if (!key) return keyless;
  if (!push.url) {
    throw usageError(
      'The receipt cannot be published, because pre-push was not told where the push goes.',
      `Have your hook pass on git's arguments: review-gate hook pre-push "$@"`,
    );
  }

  return withSession({ cwd: outer.cwd, env: outer.env, network: true }, async ({ git }) => {
    const [signed] = await publish(git, key, receipts, [push.url]);
    const warning = await doubtAbout(git, signed as Signed, commit);
    return warning && `review-gate: ${printable(warning)}\n`;
  });
}

/**
 * The remote's branches, less those being pushed. With several push URLs, git moves their tracking
 * refs after the first, and the next URL would seem to need no receipt.
 */
async function otherBranches(git: Git, { remote, pushed }: PassedPush): Promise<string[]> {
  const folder = `refs/remotes/${remote}/`;
  const skipped = new Set(['HEAD', ...pushed.map(({ ref }) => ref.replace(/^refs\/heads\//, ''))]);
  const { stdout } = await git.run(['for-each-ref', '--format=%(objectname) %(refname)', folder]);
  return fields(stdout, '\n').flatMap((line) => {
    const [oid = '', ref = ''] = Buffer.from(line, 'latin1').toString().split(' ');
    return skipped.has(ref.slice(folder.length)) ? [] : oid;
  });
}

/** The push goes on regardless: the receipt starts to count once its key is listed. */
async function doubtAbout(git: Git, signed: Signed, commit: string): Promise<string | undefined> {
  try {
    const terms = await readTerms(git, commit, commit.slice(0, 12));
    const outcome = terms && (await new Signers(git, terms.signers.listing).signerOf(signed));
    if (!outcome || 'signer' in outcome) return undefined;
    return `The receipt ${outcome.fault}. It counts once your key is in the signers file on the base branch.`;
  } catch (error) {
    return `The receipt will not count yet. ${toGateError(error).message}`;
  }
}
