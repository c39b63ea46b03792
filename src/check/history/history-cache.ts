import type { Change } from '../../gate/change.js';
import { Debt } from '../../gate/debt.js';
import type { Cache } from '../../state/cache.js';
import type { Records } from '../../state/records.js';
import type { HistoryState } from './commit-base.js';

interface Saved {
  /** A digest of the ids of all records. A state that had debt holds only for these. */
  records?: string;
  commits: [oid: string, upstream: readonly string[], debt: Change[] | null][];
}

const name = 'history';
const mostKept = 32;

/** The states of the latest commits, so that the cost of a check does not grow with unpushed history. */
export class HistoryCache {
  readonly entries: ReadonlyMap<string, HistoryState>;
  /** When the trusted tips move, debt is derived anew. */
  private readonly key: string;

  constructor(
    private readonly cache: Cache,
    private readonly records: Records,
    trusted: string[],
  ) {
    this.key = trusted.toSorted().join();
    const saved = cache.read<Saved>(name, this.key);
    const isCurrent = saved?.records !== undefined && saved.records === records.stamp();
    this.entries = new Map(
      saved?.commits
        .filter(([, , debt]) => !debt || isCurrent)
        .map(([oid, upstream, debt]) => [
          oid,
          { upstream, debt: new Debt(debt ?? []), hadDebt: debt !== null },
        ]),
    );
  }

  save(latest: [string, HistoryState][]): void {
    const kept = [...new Map([...latest, ...this.entries])].slice(0, mostKept);
    const commits: Saved['commits'] = kept.map(([oid, { upstream, debt, hadDebt }]) => [
      oid,
      upstream,
      hadDebt ? debt.changes() : null,
    ]);
    const records = commits.some(([, , debt]) => debt) ? this.records.stamp() : undefined;
    this.cache.write(name, this.key, { records, commits } satisfies Saved);
  }
}
