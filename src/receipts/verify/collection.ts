import { afterOf, type Change, type GitPath, keyOf } from '../../gate/change.js';
import type { Git } from '../../git/git.js';
import { digest } from '../../platform/digest.js';
import { mapLimited } from '../../platform/map-limited.js';
import { isReviewed, type Receipt, type Rejection, type ReviewedEntry } from '../format/receipt.js';
import { commitKey, isNameOf, mayHold, newestFirst } from '../format/ref-name.js';
import { Signers } from '../signers.js';
import type { Terms } from '../terms.js';
import type { Claim, ReceiptFetcher, Rejected } from './fetcher.js';
import { areRelated } from './shallow.js';
import { withoutStaleApprovals } from './stale-approvals.js';

export interface Accepted {
  name: string;
  signer: string;
  commit: string;
  /** Those that can cover a change. */
  entries: ReviewedEntry[];
}

export const foreign = 'was made for another repository';

// Fetching a receipt is cheap. Checking its signature takes a process.
const fetchedTogether = 256;
const firstChecked = 32;
const atOnce = 8;
// As many as a local check reads.
const mostPerPath = 200;

/** The receipts that have been checked so far. Only those that may bear on the range ever are. */
export class Collection {
  /** The newest first. */
  readonly accepted: Accepted[] = [];
  readonly rejected: Rejected[] = [];
  private readonly unchecked = new Set<Claim>();
  private readonly signers: Signers;
  private readonly trunkSigners: Signers | undefined;
  private readonly atHome = new Map<string, Promise<boolean>>();
  private readonly statements = new Set<string>();
  private readonly counts = new Map<GitPath, number>();
  private checkedTogether = firstChecked;

  constructor(
    private readonly git: Git,
    private readonly terms: Terms,
    private readonly fetcher: ReceiptFetcher,
    trunk: Terms = terms,
  ) {
    const { listing } = trunk.signers;
    this.signers = new Signers(git, terms.signers.listing);
    this.trunkSigners = listing === terms.signers.listing ? undefined : new Signers(git, listing);
  }

  /** Adds the receipts that were made when one of these commits was pushed. */
  async addFor(commits: string[]): Promise<void> {
    const keys = new Set(commits.map(commitKey));
    this.receive(await this.fetcher.take((ref) => keys.has(ref.commitKey)));
    await this.check([...this.unchecked]);
  }

  /**
   * Looks further back among the receipts for these paths, and tells whether that turned any up. Those
   * that name a version which the range's `changes` arrive at come first. Others can serve for a replay.
   */
  async addMoreAbout(paths: GitPath[], changes: Change[]): Promise<boolean> {
    const wanted = new Set(paths.filter((path) => (this.counts.get(path) ?? 0) < mostPerPath));
    const versions = new Set(changes.map((change) => keyOf(afterOf(change))));
    const holding = (test: (entry: ReviewedEntry) => boolean): Claim[] =>
      [...this.unchecked].filter(({ receipt }) =>
        receipt.changes.some((entry) => isReviewed(entry) && wanted.has(entry.path) && test(entry)),
      );
    const known = this.accepted.length;
    while (this.accepted.length === known) {
      const exact = holding((entry) => versions.has(keyOf(afterOf(entry))));
      const next = exact.length > 0 ? exact : holding(() => true).slice(0, this.checkedTogether);
      if (next.length === this.checkedTogether) this.checkedTogether *= 2;
      await this.check(next);
      if (next.length > 0) continue;
      const fetched = await this.fetcher.take(mayHold([...wanted]), fetchedTogether);
      if (fetched.length === 0) return false;
      this.receive(fetched);
    }
    return true;
  }

  private receive(fetched: (Claim | Rejected)[]): void {
    for (const one of fetched) {
      if ('fault' in one) this.rejected.push(one);
      else this.unchecked.add(one);
    }
  }

  private async check(claims: Claim[]): Promise<void> {
    await mapLimited(claims, (claim) => this.acceptOrReject(claim), atOnce);
    this.accepted.sort(newestFirst);
  }

  private async acceptOrReject(claim: Claim): Promise<void> {
    const { ref, signed, receipt } = claim;
    this.unchecked.delete(claim);
    const outcome = await this.vouchFor(claim);
    if ('fault' in outcome) return void this.rejected.push({ name: ref.name, ...outcome });
    // A fork may hold copies of the same receipts.
    const id = digest(signed.statement);
    if (this.statements.has(id)) return;
    this.statements.add(id);
    const entries = await withoutStaleApprovals(this.git, this.terms, receipt);
    this.accepted.push({ name: ref.name, signer: outcome.signer, commit: receipt.commit, entries });
    for (const path of new Set(entries.map((entry) => entry.path))) {
      this.counts.set(path, (this.counts.get(path) ?? 0) + 1);
    }
  }

  private async vouchFor({ ref, signed, receipt }: Claim): Promise<{ signer: string } | Rejection> {
    const outcome = await this.signers.signerOf(signed);
    if ('fault' in outcome) return outcome;
    if (this.trunkSigners && 'fault' in (await this.trunkSigners.signerOf(signed))) {
      return { fault: 'is signed by a key that the default branch does not list' };
    }
    if (!isNameOf(receipt, ref)) return { fault: 'is under a name that is not its own' };
    return (await this.isForThisRepository(receipt)) ? outcome : { fault: foreign };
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
}
