import type { Place } from '../check/session.js';
import { supportedGitVersion } from '../git/version.js';
import { resolveRange } from '../receipts/range.js';
import { defaultRemote } from '../receipts/remotes.js';
import { requireTerms } from '../receipts/terms.js';
import { withoutState } from '../receipts/verify/clean-room.js';
import { judgeRange } from '../receipts/verify/judge-range.js';
import { toVerification, type Verification } from '../receipts/verify/report.js';
import { remoteSource, type Source } from '../receipts/verify/sources.js';

export interface VerifyRequest extends Place {
  /** `BASE..HEAD`. */
  range: string;
  /** The names or URLs of the remotes that hold the receipts. By default, `origin`. */
  remotes?: string[];
}

/** Judges a range by signed receipts. It needs no `init`, trusts only BASE, and changes nothing in the clone. */
export function verify({ range: text, remotes = [], ...place }: VerifyRequest): Promise<Verification> {
  return withoutState(place, async (git) => {
    await supportedGitVersion(git.place);
    const range = await resolveRange(git, text);
    const terms = await requireTerms(git, range.base, range.baseName);
    const sources = async (): Promise<Source[]> => {
      const names = remotes.length > 0 ? [...new Set(remotes)] : [await defaultRemote(git)];
      return Promise.all(names.map((name) => remoteSource(git, name)));
    };
    return toVerification(
      range,
      await judgeRange(git, { terms, trusted: [range.base], head: range.head, sources }),
    );
  });
}
