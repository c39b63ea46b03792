import { type GitPath, pathText } from '../../gate/change.js';
import { policyPath } from '../../gate/policy.js';
import { withoutStaleApprovals } from '../../gate/receipts.js';
import type { Git } from '../../git/git.js';
import { type CoveredEntry, isCovered, type Receipt, type Rejection } from '../format/receipt.js';
import { isNameOf } from '../format/ref-name.js';
import { Signers } from '../signers.js';
import type { Terms } from '../terms.js';
import type { Claim } from './fetcher.js';
import { areRelated } from './shallow.js';

export const foreign = 'was made for another repository';

/** Decides whether a receipt counts, and for which of its changes. */
export class Voucher {
  private readonly signers: Signers;
  private readonly trunkSigners: Signers | undefined;
  private readonly atHome = new Map<string, Promise<boolean>>();

  /** A key has to be listed by both `terms` and `trunk`, the default branch's. */
  constructor(
    private readonly git: Git,
    private readonly terms: Terms,
    trunk: Terms = terms,
  ) {
    const { listing } = trunk.signers;
    this.signers = new Signers(git, terms.signers.listing);
    this.trunkSigners = listing === terms.signers.listing ? undefined : new Signers(git, listing);
  }

  async vouchFor({
    ref,
    signed,
    receipt,
  }: Claim): Promise<{ signer: string; entries: CoveredEntry[] } | Rejection> {
    const outcome = await this.signers.signerOf(signed);
    if ('fault' in outcome) return outcome;
    if (this.trunkSigners && 'fault' in (await this.trunkSigners.signerOf(signed))) {
      return { fault: 'is signed by a key that the default branch does not list' };
    }
    if (!isNameOf(receipt, ref)) return { fault: 'is under a name that is not its own' };
    if (!(await this.isForThisRepository(receipt))) return { fault: foreign };
    const entries = withoutStaleApprovals(
      receipt.changes.filter(isCovered),
      await this.changedSince(receipt),
    );
    return { ...outcome, entries };
  }

  /** By BASE's history and not the range's, into which anyone can merge another repository. */
  private async isForThisRepository({ history }: Receipt): Promise<boolean> {
    const { git, terms, atHome } = this;
    const isAtHome = async (commit: string): Promise<boolean> =>
      (await git.info(commit))?.type === 'commit' && areRelated(git, [commit, terms.commit]);
    for (const commit of history) {
      if (!atHome.has(commit)) atHome.set(commit, isAtHome(commit));
      if (await atHome.get(commit)) return true;
    }
    return false;
  }

  /** Those of the policy's files in a receipt that BASE has a change to, which was in none of the signer's history. */
  private async changedSince({ history, changes }: Receipt): Promise<GitPath[]> {
    const { git, terms } = this;
    const unknown = [terms.commit, ...history.map((oid) => `^${oid}`)];
    const args = ['rev-list', '--max-count=1', '--first-parent', '--ignore-missing', ...unknown, '--'];
    const files = [policyPath, terms.signers.path].filter((file) =>
      changes.some(({ path }) => path === file),
    );
    const answers = await Promise.all(files.map((file) => git.run([...args, pathText(file)])));
    return files.filter((_, index) => answers[index]?.stdout.length);
  }
}
