import pLimit from 'p-limit';
import { digest } from '../../digest.js';
import type { GitPath } from '../../gate/change.js';
import type { Git } from '../../git/git.js';
import { unwrap } from '../format/container.js';
import {
  isReviewed,
  type Receipt,
  type Rejection,
  type ReviewedEntry,
  type Signed,
} from '../format/receipt.js';
import { commitKey, isNameOf, mayHold, newestFirst, type ReceiptRef } from '../format/ref-name.js';
import { readStatement } from '../format/statement.js';
import { Signers } from '../signers.js';
import type { Terms } from '../terms.js';
import { areRelated } from './shallow.js';
import type { Source } from './sources.js';
import { withoutStaleApprovals } from './stale-approvals.js';

export interface Accepted {
  name: string;
  signer: string;
  commit: string;
  /** Those that can cover a change. */
  entries: ReviewedEntry[];
}

export const foreign = 'was made for another repository';

const atOnce = 8;
const firstPage = 32;
// As many as a local check reads.
const mostPerPath = 200;

/** The receipts that have been looked at so far. Only those that may bear on the range are ever fetched. */
export class Collection {
  /** The newest first. */
  readonly accepted: Accepted[] = [];
  readonly rejected: (Rejection & { name: string })[] = [];
  /** Why some receipt could not be fetched. It matters only if the others do not cover the range. */
  fetchFailure: unknown;
  private readonly unread: Map<ReceiptRef, Source>;
  private readonly signers: Signers;
  private readonly atHome = new Map<string, Promise<boolean>>();
  private readonly statements = new Set<string>();
  private readonly counts = new Map<GitPath, number>();
  private page = firstPage;

  constructor(
    private readonly git: Git,
    private readonly terms: Terms,
    sources: Source[],
  ) {
    this.signers = new Signers(git, terms.signers.listing);
    const all = sources.flatMap((source) => source.refs.map((ref) => [ref, source] as const));
    this.unread = new Map(all.sort(([a], [b]) => newestFirst(a, b)));
  }

  /** Reads the receipts that were made when one of these commits was pushed. */
  async addFor(commits: string[]): Promise<void> {
    const keys = new Set(commits.map(commitKey));
    await this.read([...this.unread.keys()].filter((ref) => keys.has(ref.commitKey)));
  }

  /** Reads further back among the receipts for these paths, and tells whether that turned any up. */
  async addMoreAbout(paths: GitPath[]): Promise<boolean> {
    const wanted = new Set(paths.filter((path) => (this.counts.get(path) ?? 0) < mostPerPath));
    const candidates = [...this.unread.keys()].filter(mayHold([...wanted]));
    const known = this.accepted.length;
    while (candidates.length > 0 && this.accepted.length === known) {
      await this.read(candidates.splice(0, this.page), wanted);
      this.page *= 2;
    }
    return this.accepted.length > known;
  }

  private async read(refs: ReceiptRef[], paths?: ReadonlySet<GitPath>): Promise<void> {
    for (const source of new Set(refs.map((ref) => this.unread.get(ref) as Source))) {
      const own = refs.filter((ref) => this.unread.get(ref) === source);
      await this.fetch(source, own);
    }
    const limit = pLimit(atOnce);
    await Promise.all(refs.map((ref) => limit(() => this.examine(ref, paths))));
    for (const ref of refs) this.unread.delete(ref);
    this.accepted.sort(newestFirst);
    this.rejected.sort(newestFirst);
  }

  /** One receipt that the server cannot deliver must not keep the others from us. */
  private async fetch(source: Source, refs: ReceiptRef[]): Promise<void> {
    try {
      await source.fetch(refs.map(({ oid }) => oid));
    } catch (error) {
      this.fetchFailure = error;
      if (refs.length === 1) return;
      await this.fetch(source, refs.slice(0, refs.length >> 1));
      await this.fetch(source, refs.slice(refs.length >> 1));
    }
  }

  private async examine(ref: ReceiptRef, paths?: ReadonlySet<GitPath>): Promise<void> {
    const { name } = ref;
    const reject = ({ fault }: Rejection): void => void this.rejected.push({ name, fault });
    // Git gives up on some damaged objects, where it calls others missing.
    const signed = await unwrap(this.git, ref.oid).catch(() => ({ fault: 'is malformed' }));
    if ('fault' in signed) return reject(signed);
    const receipt = readStatement(signed.statement);
    if ('fault' in receipt) return reject(receipt);
    const reviewed = new Set(receipt.changes.filter(isReviewed).map(({ path }) => path));
    if (paths && ![...reviewed].some((path) => paths.has(path))) return;

    const outcome = await this.vouchFor(ref, signed, receipt);
    if ('fault' in outcome) return reject(outcome);
    // A fork may hold copies of the same receipts.
    const id = digest(signed.statement);
    if (this.statements.has(id)) return;
    this.statements.add(id);
    const entries = await withoutStaleApprovals(this.git, this.terms, receipt);
    this.accepted.push({ name, signer: outcome.signer, commit: receipt.commit, entries });
    for (const path of reviewed) this.counts.set(path, (this.counts.get(path) ?? 0) + 1);
  }

  private async vouchFor(
    ref: ReceiptRef,
    signed: Signed,
    receipt: Receipt,
  ): Promise<{ signer: string } | Rejection> {
    const outcome = await this.signers.signerOf(signed);
    if ('fault' in outcome) return outcome;
    if (!isNameOf(receipt, ref)) return { fault: 'is under a name that is not its own' };
    for (const commit of receipt.history) if (await this.isAtHome(commit)) return outcome;
    return { fault: foreign };
  }

  /** By BASE's history and not the range's, into which anyone can merge another repository. */
  private isAtHome(commit: string): Promise<boolean> {
    const answer =
      this.atHome.get(commit) ??
      this.git
        .info(commit)
        .then((object) => object?.type === 'commit' && areRelated(this.git, [commit, this.terms.commit]));
    this.atHome.set(commit, answer);
    return answer;
  }
}
