import type { Git } from '../../git/git.js';
import { mapLimited } from '../../platform/map-limited.js';
import { unwrap } from '../format/container.js';
import type { Receipt, Rejection, Signed } from '../format/receipt.js';
import { newestFirst, type ReceiptRef, type RefTest } from '../format/ref-name.js';
import { readStatement } from '../format/statement.js';
import type { Source } from './sources.js';

/** A well-formed receipt whose signature nobody has looked at yet. */
export interface Claim {
  ref: ReceiptRef;
  signed: Signed;
  receipt: Receipt;
}

export type Rejected = Rejection & { name: string };

export const undelivered = 'could not be fetched';

const atOnce = 32;

/** The receipts that are listed and have not been fetched. */
export class ReceiptFetcher {
  private readonly failures = new Map<ReceiptRef, unknown>();
  private readonly unread: Map<ReceiptRef, Source>;

  constructor(
    private readonly git: Git,
    private readonly sources: Source[],
  ) {
    const all = sources.flatMap((source) => source.refs.map((ref) => [ref, source] as const));
    this.unread = new Map(all.sort(([a], [b]) => newestFirst(a, b)));
  }

  /** Fetches and reads the newest that pass a test of their names. */
  async take(isWanted: RefTest, most = Number.POSITIVE_INFINITY): Promise<(Claim | Rejected)[]> {
    const refs: ReceiptRef[] = [];
    for (const ref of this.unread.keys()) if (refs.length < most && isWanted(ref)) refs.push(ref);
    for (const source of this.sources) {
      const own = refs.filter((ref) => this.unread.get(ref) === source);
      if (own.length > 0) await this.fetch(source, own);
    }
    for (const ref of refs) this.unread.delete(ref);
    return mapLimited(refs, (ref) => this.read(ref), atOnce);
  }

  /** Fails if a receipt that the verdict may depend on could not be fetched. */
  requireDelivery(matters: RefTest): void {
    for (const [ref, error] of this.failures) if (matters(ref)) throw error;
  }

  /** One receipt that the server cannot deliver must not keep the others from us. */
  private async fetch(source: Source, refs: ReceiptRef[]): Promise<void> {
    try {
      await source.fetch(refs.map(({ oid }) => oid));
    } catch (error) {
      if (refs.length === 1) return void this.failures.set(refs[0] as ReceiptRef, error);
      await this.fetch(source, refs.slice(0, refs.length >> 1));
      await this.fetch(source, refs.slice(refs.length >> 1));
    }
  }

  private async read(ref: ReceiptRef): Promise<Claim | Rejected> {
    const { name, oid } = ref;
    if (this.failures.has(ref)) return { name, fault: undelivered };
    // Git gives up on some damaged objects, where it calls others missing.
    const signed = await unwrap(this.git, oid).catch(() => ({ fault: 'is malformed' }));
    if ('fault' in signed) return { name, ...signed };
    const receipt = readStatement(signed.statement);
    return 'fault' in receipt ? { name, ...receipt } : { ref, signed, receipt };
  }
}
