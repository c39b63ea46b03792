import fs from 'node:fs';
import type { Version } from '../gate/change.js';
import { ifPossible, unavailableError } from '../platform/errors.js';
import { voidCache } from './cache.js';
import { mark, readStored, toStored, writeAtomic } from './files.js';
import type { StateLayout } from './layout.js';

export interface StoredPolicy {
  text: string;
  /** The version that committing the file gives, which may differ from `text` in its line ends. */
  version: Version;
}

/** Whether `init` has copied the program here, and `uninstall` has not taken it away. */
export function isInstalled(layout: StateLayout): boolean {
  return fs.existsSync(layout.bin);
}

export function isOff(layout: StateLayout): boolean {
  return fs.existsSync(layout.off);
}

export function reviewsOnCommit(layout: StateLayout): boolean {
  return fs.existsSync(layout.reviewOnCommit);
}

export function setReviewOnCommit(layout: StateLayout, isOn: boolean): void {
  if (isOn) mark(layout.reviewOnCommit);
  else fs.rmSync(layout.reviewOnCommit, { force: true });
}

export function readStoredPolicy(layout: StateLayout): StoredPolicy | undefined {
  return read<StoredPolicy>(
    layout.policy,
    ({ text, version }) => typeof text === 'string' && typeof version === 'string',
  );
}

export function storePolicy(layout: StateLayout, policy: StoredPolicy): void {
  voidCache(layout);
  writeAtomic(layout.policy, toStored(policy), { durable: true });
  voidCache(layout);
}

/** The tips of history at the first `init`. Those commits are trusted. */
export function readBaseline(layout: StateLayout): string[] | undefined {
  const isCommitId = (oid: string): boolean => /^[0-9a-f]{40,64}$/.test(oid);
  return read<{ commits: string[] }>(layout.baseline, ({ commits }) => commits.every(isCommitId))?.commits;
}

export function storeBaseline(layout: StateLayout, commits: string[]): void {
  writeAtomic(layout.baseline, toStored({ commits }), { durable: true });
}

function read<Value>(file: string, isWhole: (value: Value) => boolean): Value | undefined {
  const { value, fault } = readStored(file, isWhole) ?? {};
  if (!fault) return value;
  throw unavailableError(
    `${file} ${fault}.`,
    'Run `review-gate init` again, from the newest version that you use.',
  );
}

/** The tips of the remotes' branches that were fetched by name and have no remote-tracking ref. */
export function fetchedBranches(layout: StateLayout): Map<string, string> {
  const isWhole = ({ tips }: { tips: [string, string][] }): boolean =>
    tips.every(([, oid]) => /^\w+$/.test(oid));
  return new Map(readStored(layout.fetched, isWhole)?.value?.tips);
}

export function noteFetched(
  layout: StateLayout,
  tips: Map<string, string>,
  branch: string,
  oid: string,
): void {
  ifPossible(() => writeAtomic(layout.fetched, toStored({ tips: [...tips.set(branch, oid)] })));
}
