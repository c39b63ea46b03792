import { type Place, withSession } from '../check/session.js';
import type { Git } from '../git/git.js';
import { requireKey } from '../receipts/publish/key.js';
import { draftReceipts, publish } from '../receipts/publish/publish.js';
import { fetchEnds, resolveRange } from '../receipts/range.js';
import { defaultRemote, homeRemote } from '../receipts/remotes.js';
import { requireTerms } from '../receipts/terms.js';
import type { Verification } from '../receipts/verify/report.js';
import type { ReviewOptions } from './conclude.js';
import { verify } from './verify.js';

export interface AttestRequest extends Place {
  /** `BASE..HEAD`. */
  range: string;
  /** A name or a URL. By default, `origin`. */
  remote?: string;
  /** Runs first, as `review` or `approve`, on what this clone's records do not cover if only BASE is trusted. */
  cover?: (options: ReviewOptions) => Promise<unknown>;
}

/** Publishes a receipt for commits that went up without one, and returns what `verify` then says. */
export async function attest({ range: text, remote, cover, ...place }: AttestRequest): Promise<Verification> {
  const published = await withSession({ ...place, network: true }, async (session) => {
    const { git } = session;
    const target = remote ?? (await defaultRemote(git));
    await fetchEnds(git, session, text, target);
    const { base, head, baseName } = await resolveRange(git, text);
    const { policy } = await requireTerms(git, base, baseName);
    const urls = await pushUrls(git, target);
    const key = await requireKey(git);
    await cover?.({ ...place, scope: { kind: 'commit', revision: head }, trusted: [base], policy });
    const receipts = await draftReceipts(session, { tip: head, held: [base], trunk: base, policy });
    if (receipts.length > 0) await publish(git, key, receipts, urls);
    return { range: `${base}..${head}`, remotes: urls, home: await homeRemote(git, baseName, target) };
  });
  return verify({ ...place, ...published });
}

/** By URL, as in `pre-push`, so that a remote's own refspecs and mirroring play no part. */
async function pushUrls(git: Git, remote: string): Promise<string[]> {
  const { code, stdout } = await git.run(['remote', 'get-url', '--push', '--all', '--', remote], {
    allow: [2],
  });
  return code === 0 ? stdout.toString().split('\n').filter(Boolean) : [remote];
}
