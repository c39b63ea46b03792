import { digest } from '../digest.js';
import type { Change } from '../gate/change.js';
import { toDebt } from '../gate/debt.js';
import type { Cache } from '../state/cache.js';
import type { Standing } from './footing.js';

interface Saved {
  /** A digest of the trusted tips. When those move, debt is derived anew. */
  trust: string;
  commits: [oid: string, upstream: readonly string[], debt: Change[]][];
  checksum: string;
}

const name = 'standings.json';
const mostKept = 32;

/** The standings of the latest commits, so that the cost of a check does not grow with unpushed history. */
export class StandingCache {
  readonly entries: ReadonlyMap<string, Standing>;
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

  save(latest: [string, Standing][]): void {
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
