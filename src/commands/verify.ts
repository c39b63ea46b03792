import type { Place } from '../check/session.js';
import type { Git } from '../git/git.js';
import { supportedGitVersion } from '../git/version.js';
import { defaultBranch } from '../receipts/default-branch.js';
import { Listings } from '../receipts/listings.js';
import { type Range, resolveRange } from '../receipts/range.js';
import { defaultRemote, homeRemote } from '../receipts/remotes.js';
import { requireTerms } from '../receipts/terms.js';
import { withoutState } from '../receipts/verify/clean-room.js';
import { type Judgement, judgeRange } from '../receipts/verify/judge-range.js';
import { lockoutOnLanding } from '../receipts/verify/lockout.js';
import { toVerification, type Verification } from '../receipts/verify/report.js';
import { remoteSources } from '../receipts/verify/sources.js';

export interface VerifyRequest extends Place {
  /** `BASE..HEAD`. */
  range: string;
  /** The names or URLs of the remotes that hold the receipts. By default, `origin`. */
  remotes?: string[];
  /** The remote whose default branch has to list a key too. By default BASE's own, or else `origin`. */
  home?: string;
}

/** Judges a range by signed receipts. It needs no `init`, trusts only BASE, and changes nothing in the clone. */
export function verify(request: VerifyRequest): Promise<Verification> {
  return withoutState(request, async (git) => {
    await supportedGitVersion(git.place);
    const { range, judgement } = await examine(git, request);
    return toVerification(range, judgement);
  });
}

export async function examine(
  git: Git,
  { range: text, remotes = [], home }: VerifyRequest,
): Promise<{ range: Range; judgement: Judgement }> {
  const range = await resolveRange(git, text);
  const { base, head, baseName } = range;
  const terms = await requireTerms(git, base, baseName);
  const listings = new Listings(git);
  const judgement = await judgeRange(git, {
    terms,
    trusted: [base],
    head,
    target: base,
    sources: async () =>
      remoteSources(listings, remotes.length > 0 ? [...new Set(remotes)] : [await defaultRemote(git)]),
    trunk: async () =>
      (await defaultBranch(listings, home ?? (await homeRemote(git, baseName, remotes[0])))).terms,
  });
  const lockout = judgement.commits.length > 0 ? await lockoutOnLanding(git, terms, head) : undefined;
  return { range, judgement: { ...judgement, lockout } };
}
