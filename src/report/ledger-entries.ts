import type { Repository } from '../git/repository.js';
import { locateLedger } from '../ledger/locate.js';
import { readLedger } from '../ledger/operations.js';
import { ifPossible } from '../platform/errors.js';

/** The ids of the ledger's entries, by their source. For a deferred finding, that is its id. */
export function deferredEntries(repo: Repository, ledger: string): Map<string, string> {
  const entries = ifPossible(() => readLedger(locateLedger(repo, ledger)).entries) ?? [];
  return new Map(entries.map(({ sourceSpec, id }) => [sourceSpec, id]));
}
