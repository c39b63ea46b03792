import type { Change } from '../../gate/change.js';
import { toDebt } from '../../gate/debt.js';
import { digest } from '../../platform/digest.js';
import type { Cache } from '../../state/cache.js';
import type { HistoryState } from './commit-base.js';

interface Saved {
  /** A digest of the trusted tips. When those move, debt is derived anew. */
  trust: string;
  commits: [oid: string, upstream: readonly string[], debt: Change[]][];
  checksum: string;
}

const name = 'states.json';
const mostKept = 32;

/** The states of the latest commits, so that the cost of a check does not grow with unpushed history. */
export class HistoryCache {
  readonly entries: ReadonlyMap<string, HistoryState>;
  private readonly trust: string;

  constructor(
    private readonly cache: Cache,
    trusted: string[],
  ) {
    this.trust = digest(trusted.toSorted().join());
    const saved = cache.read<Saved>(
      name,
      ({ trust, commits, checksum }) => trust === this.trust && checksum === checksumOf(commits),
    );
    this.entries = new Map(
      saved?.commits.map(([oid, upstream, debt]) => [oid, { upstream, debt: toDebt(debt) }]),
    );
  }

  save(latest: [string, HistoryState][]): void {
    const kept = [...new Map([...latest.filter(([, { merged }]) => !merged), ...this.entries])].slice(
      0,
      mostKept,
    );
    const commits: Saved['commits'] = kept.map(([oid, { upstream, debt }]) => [
      oid,
      upstream,
      [...debt.values()],
    ]);
    this.cache.write(name, { trust: this.trust, commits, checksum: checksumOf(commits) } satisfies Saved);
  }
}

function checksumOf(commits: Saved['commits']): string {
  return digest(JSON.stringify(commits));
}
