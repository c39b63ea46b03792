import type { Git } from '../../git/git.js';
import { mapLimited } from '../../platform/map-limited.js';
import { unwrap } from '../format/container.js';
import type { Receipt, Rejection, Signed } from '../format/receipt.js';
import { newestFirst, type ReceiptRef } from '../format/ref-name.js';
import { readStatement } from '../format/statement.js';
import type { Source } from './sources.js';

/** A well-formed receipt whose signature nobody has looked at yet. */
export interface Claim {
  ref: ReceiptRef;
  signed: Signed;
  receipt: Receipt;
}

export type Rejected = Rejection & { name: string };

const atOnce = 32;

/** The receipts that are listed and have not been fetched. */
export class ReceiptFetcher {
  /** Why some receipt could not be fetched. It matters only if the others do not cover the range. */
  fetchFailure: unknown;
  private readonly unread: Map<ReceiptRef, Source>;

  constructor(
    private readonly git: Git,
    private readonly sources: Source[],
  ) {
    const all = sources.flatMap((source) => source.refs.map((ref) => [ref, source] as const));
    this.unread = new Map(all.sort(([a], [b]) => newestFirst(a, b)));
  }

  /** Fetches and reads the newest that pass a test of their names. */
  async take(
    isWanted: (ref: ReceiptRef) => boolean,
    most = Number.POSITIVE_INFINITY,
  ): Promise<(Claim | Rejected)[]> {
    const refs: ReceiptRef[] = [];
    for (const ref of this.unread.keys()) if (refs.length < most && isWanted(ref)) refs.push(ref);
    for (const source of this.sources) {
      const own = refs.filter((ref) => this.unread.get(ref) === source);
      if (own.length > 0) await this.fetch(source, own);
    }
    for (const ref of refs) this.unread.delete(ref);
    return mapLimited(refs, (ref) => this.read(ref), atOnce);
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

  private async read(ref: ReceiptRef): Promise<Claim | Rejected> {
    const { name, oid } = ref;
    // Git gives up on some damaged objects, where it calls others missing.
    const signed = await unwrap(this.git, oid).catch(() => ({ fault: 'is malformed' }));
    if ('fault' in signed) return { name, ...signed };
    const receipt = readStatement(signed.statement);
    return 'fault' in receipt ? { name, ...receipt } : { ref, signed, receipt };
  }
}
