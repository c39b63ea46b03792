import type { Git } from '../git/git.js';
import type { Cache } from '../state/cache.js';
import type { StateLayout } from '../state/layout.js';
import type { Records } from '../state/records.js';
import type { EvidenceLoader } from './evidence-loader.js';
import type { Trust } from './history/trust.js';
import type { Policies } from './policies.js';

/** Where the facts about a change come from. A `Session` adds the history, which is judged from these. */
export interface Sources {
  readonly git: Git;
  readonly layout: StateLayout;
  readonly cache: Cache;
  readonly records: Records;
  readonly loader: EvidenceLoader;
  readonly trust: Trust;
  readonly policies: Policies;
}
