import type { Place } from '../check/session.js';
import { supportedGitVersion } from '../git/version.js';
import { defaultBranchTerms } from '../receipts/default-branch.js';
import { resolveRange } from '../receipts/range.js';
import { defaultRemote, homeRemote } from '../receipts/remotes.js';
import { requireTerms } from '../receipts/terms.js';
import { withoutState } from '../receipts/verify/clean-room.js';
import { judgeRange } from '../receipts/verify/judge-range.js';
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
export function verify({ range: text, remotes = [], home, ...place }: VerifyRequest): Promise<Verification> {
  return withoutState(place, async (git) => {
    await supportedGitVersion(git.place);
    const range = await resolveRange(git, text);
    const { base, head, baseName } = range;
    const terms = await requireTerms(git, base, baseName);
    const judgement = await judgeRange(git, {
      terms,
      trusted: [base],
      head,
      sources: async () =>
        remoteSources(git, remotes.length > 0 ? [...new Set(remotes)] : [await defaultRemote(git)]),
      trunk: async () => defaultBranchTerms(git, home ?? (await homeRemote(git, baseName, remotes[0]))),
    });
    const lockout = judgement.commits > 0 ? await lockoutOnLanding(git, terms, head) : undefined;
    return toVerification(range, { ...judgement, lockout });
  });
}
