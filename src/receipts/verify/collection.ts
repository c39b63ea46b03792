import { afterOf, type Change, type GitPath, keyOf } from '../../gate/change.js';
import { digest } from '../../platform/digest.js';
import { mapLimited } from '../../platform/map-limited.js';
import { impliedOverrides } from '../format/format-1.js';
import { type CoveredEntry, isCovered, type Receipt, type StatedFinding } from '../format/receipt.js';
import { commitKey, mayHold, newestFirst, type RefTest } from '../format/ref-name.js';
import type { Claim, ReceiptFetcher, Rejected } from './fetcher.js';
import type { Voucher } from './vouch.js';

export interface Accepted {
  name: string;
  signer: string;
  isBot: boolean;
  receipt: Receipt;
  /** Those that can cover a change. */
  entries: CoveredEntry[];
  /** Those that it states, and those that it implies an end of. */
  findings: StatedFinding[];
}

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
  private readonly statements = new Set<string>();
  private readonly counts = new Map<GitPath, number>();
  private checkedTogether = firstChecked;

  constructor(
    private readonly fetcher: ReceiptFetcher,
    private readonly voucher: Voucher,
  ) {}

  /** Adds the receipts that were made when one of these commits was pushed. */
  async addFor(commits: string[]): Promise<void> {
    const keys = new Set(commits.map(commitKey));
    await this.fetch((ref) => keys.has(ref.commitKey));
    await this.check([...this.unchecked]);
  }

  /**
   * Looks further back among the receipts for these paths, and tells whether that turned any up. Those
   * that name a version which the range's `changes` arrive at come first. Others can serve for a replay.
   */
  async addMoreAbout(paths: GitPath[], changes: Change[]): Promise<boolean> {
    const wanted = new Set(paths.filter((path) => (this.counts.get(path) ?? 0) < mostPerPath));
    const versions = new Set(changes.map((change) => keyOf(afterOf(change))));
    const holding = (test: (entry: CoveredEntry) => boolean): Claim[] =>
      this.claims().filter(({ receipt }) =>
        receipt.changes.some((entry) => isCovered(entry) && wanted.has(entry.path) && test(entry)),
      );
    const known = this.accepted.length;
    while (this.accepted.length === known) {
      const exact = holding((entry) => versions.has(keyOf(afterOf(entry))));
      const next = exact.length > 0 ? exact : holding(() => true).slice(0, this.checkedTogether);
      if (next.length === this.checkedTogether) this.checkedTogether *= 2;
      await this.check(next);
      if (next.length === 0 && (await this.fetch(mayHold([...wanted]), fetchedTogether)) === 0) return false;
    }
    return true;
  }

  /** The names that these files had before the renames which the receipts so far tell of. */
  originsOf(paths: GitPath[]): GitPath[] {
    const renames = this.accepted.flatMap(({ entries }) => entries).filter(({ renamedFrom }) => renamedFrom);
    const names = new Set(paths);
    const given = names.size;
    for (const name of names) {
      for (const { path, renamedFrom } of renames)
        if (path === name && renamedFrom) names.add(renamedFrom.path);
    }
    return [...names].slice(given);
  }

  /** Fetches the newest that pass a test of their names, and tells how many there were. */
  async fetch(isWanted: RefTest, most?: number): Promise<number> {
    const fetched = await this.fetcher.take(isWanted, most);
    for (const one of fetched) {
      if ('fault' in one) this.rejected.push(one);
      else this.unchecked.add(one);
    }
    return fetched.length;
  }

  /** Those that have been fetched and not checked, the newest first. */
  claims(): Claim[] {
    return [...this.unchecked].sort((a, b) => newestFirst(a.ref, b.ref));
  }

  async check(claims: Claim[]): Promise<void> {
    if (claims.length === 0) return;
    await mapLimited(claims, (claim) => this.acceptOrReject(claim), atOnce);
    this.accepted.sort(newestFirst);
    const older = this.accepted.filter(({ receipt }) => receipt.format === 1);
    for (const one of older.filter(({ isBot }) => !isBot))
      one.findings = [...one.receipt.findings, ...impliedOverrides(one, older)];
  }

  private async acceptOrReject(claim: Claim): Promise<void> {
    const { ref, signed, receipt } = claim;
    this.unchecked.delete(claim);
    const outcome = await this.voucher.vouchFor(claim);
    if ('fault' in outcome) return void this.rejected.push({ name: ref.name, ...outcome });
    // A fork may hold copies of the same receipts.
    const id = digest(signed.statement);
    if (this.statements.has(id)) return;
    this.statements.add(id);
    this.accepted.push({ name: ref.name, receipt, ...outcome });
    for (const path of new Set(outcome.entries.map((entry) => entry.path))) {
      this.counts.set(path, (this.counts.get(path) ?? 0) + 1);
    }
  }
}
