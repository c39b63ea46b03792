import { type Place, withSession } from '../check/session.js';
import type { GitPath } from '../gate/change.js';
import type { Git } from '../git/git.js';
import { supportedGitVersion } from '../git/version.js';
import { ownCommand } from '../messages/own-command.js';
import { usageError } from '../platform/errors.js';
import { usersShell } from '../platform/shell.js';
import { keepReceipts } from '../receipts/keep.js';
import { requireKey, type SigningKey } from '../receipts/publish/key.js';
import { draftReceipts, publish } from '../receipts/publish/publish.js';
import { nameOfKey } from '../receipts/publish/sign.js';
import { fetchEnds, resolveRange } from '../receipts/range.js';
import { defaultRemote, homeRemote } from '../receipts/remotes.js';
import { requireTerms, type Terms } from '../receipts/terms.js';
import { withoutState } from '../receipts/verify/clean-room.js';
import { toVerification, type Verification } from '../receipts/verify/report.js';
import type { ApproveRequest } from './approve.js';
import { approveForRules } from './approve.js';
import type { ReviewOptions } from './conclude.js';
import { examine, type VerifyRequest } from './verify.js';

export interface AttestRequest extends Place {
  /** `BASE..HEAD`. */
  range: string;
  /** A name or a URL. By default, `origin`. */
  remote?: string;
  /** Runs first, as `review` or `approve`, on what this clone's records do not cover if only BASE is trusted. */
  cover?: (options: ReviewOptions & Pick<ApproveRequest, 'only' | 'command'>) => Promise<unknown>;
  /** Puts the changes that rules want approved to a person. */
  confirm?: ApproveRequest['confirm'];
}

/** Publishes a receipt for commits that went up without one, and returns what `verify` then says. */
export function attest({
  range: text,
  remote,
  cover,
  confirm,
  ...place
}: AttestRequest): Promise<Verification> {
  return withSession({ ...place, network: true }, async (session) => {
    const { git } = session;
    await supportedGitVersion(git.place);
    const target = remote ?? (await defaultRemote(git));
    await fetchEnds(git, session, text, target);
    const { base, head, baseName } = await resolveRange(git, text);
    const terms = await requireTerms(git, base, baseName);
    const { policy, withText } = terms;
    const urls = await pushUrls(git, target);
    const key = await requireKey(git);
    if (confirm && terms.config.receipts?.bots?.length) await refuseBot(git, key, terms);
    const request = {
      range: `${base}..${head}`,
      remotes: urls,
      home: await homeRemote(git, baseName, target),
    };
    // First, so that a reviewer is shown what others have found, and the receipt can say what became of it.
    const { uncovered } = await verifyAndKeep(place, request);
    const words = [text, ...(remote ? ['--remote', remote] : [])].map(usersShell(session.env).word);
    const command = `${ownCommand(session)} attest ${words.join(' ')} --approve`;
    const onBase = { ...place, trusted: [base], policy, command };
    const isApproval = confirm && (await approveForRules({ ...onBase, target: base, head, confirm }));
    // An approver is not asked about other files, as long as receipts cover those.
    const only = uncovered.length > 0 ? uncovered : undefined;
    if (!isApproval || only) await cover?.({ ...onBase, only, scope: { kind: 'commit', revision: head } });
    const receipts = await draftReceipts(session, { tip: head, held: [base], trunk: base, policy, withText });
    if (receipts.length > 0) await publish(git, key, receipts, urls);
    return (await verifyAndKeep(place, request)).verification;
  });
}

/** Its approval would count for nothing. */
async function refuseBot(git: Git, key: SigningKey, { people, signers }: Terms): Promise<void> {
  const name = await nameOfKey(git, key, signers.listing);
  if (name && people.isBot(name)) {
    throw usageError(
      `This clone signs as ${name}, which is a bot and approves nothing.`,
      'Use --review, or name your own key.',
    );
  }
}

function verifyAndKeep(
  place: Place,
  request: VerifyRequest,
): Promise<{ verification: Verification; uncovered: GitPath[] }> {
  return withSession({ ...place, network: true }, async (session) => {
    // Not with the blobs that this clone has kept, which CI would lack.
    const { range, judgement } = await withoutState(place, (git) => examine(git, request));
    await keepReceipts(session, judgement);
    const uncovered = judgement.uncovered.map(({ change }) => change.path);
    return { verification: toVerification(range, judgement), uncovered };
  });
}

/** By URL, as in `pre-push`, so that a remote's own refspecs and mirroring play no part. */
async function pushUrls(git: Git, remote: string): Promise<string[]> {
  const { code, stdout } = await git.run(['remote', 'get-url', '--push', '--all', '--', remote], {
    allow: [2],
  });
  return code === 0 ? stdout.toString().split('\n').filter(Boolean) : [remote];
}
