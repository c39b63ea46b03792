import { type GitPath, pathBytes } from '../../gate/change.js';
import { type Severity, severities } from '../../gate/finding.js';
import { digest } from '../../platform/digest.js';
import { isCovered, type Receipt } from './receipt.js';

// Each receipt has a ref of its own, which is created once and never moved, so no two writers meet:
//
//   refs/review-gate/v2/TIME-COMMIT-PATHS-OPEN-ENDED-UNIQUE
//
// The name is the index. From one listing, `verify` picks the receipts to fetch: by COMMIT, or, where a
// squash or a rebase has changed the commits, by PATHS, a Bloom filter of the files. OPEN is the worst
// severity that it leaves open, and ENDED a filter of the findings that it ends. Format 1 had neither.

export const receiptRefs = 'refs/review-gate/';

const common = '([0-9a-f]{11})-([0-9a-f]{12})-([0-9a-f]{32})';
const patterns = [
  new RegExp(`^${receiptRefs}v2/${common}-([0-4])-([0-9a-f]{16})-[0-9a-f]{8}$`),
  new RegExp(`^${receiptRefs}v1/${common}-[0-9a-f]{8}$`),
];
const filterBits = { paths: 128, ended: 64 };

/** What a ref's name promises. Nothing vouches for it until the receipt has been read. */
export interface ReceiptRef {
  name: string;
  oid: string;
  format: Receipt['format'];
  time: number;
  commitKey: string;
  paths: bigint;
  open?: Severity;
  ended: bigint;
}

export type RefTest = (ref: ReceiptRef) => boolean;

/** `oid` is that of the commit which holds the receipt. */
export function refName(receipt: Receipt, oid: string): string {
  return stemOf(receipt) + oid.slice(0, 8);
}

/** Whether the name is the one that the signer gave. A copy under a later time could crowd others out. */
export function isNameOf(receipt: Receipt, { name }: ReceiptRef): boolean {
  return name.startsWith(stemOf(receipt));
}

/** Leaves out the refs that are not receipts. */
export function parseRefs(refs: Iterable<[name: string, oid: string]>): ReceiptRef[] {
  return [...refs].flatMap(([name, oid]) => {
    const [, time, commitKey, paths, open, ended = '0'] =
      patterns.map((form) => form.exec(name)).find(Boolean) ?? [];
    if (!commitKey) return [];
    const filters = { paths: BigInt(`0x${paths}`), ended: BigInt(`0x${ended}`) };
    return {
      name,
      oid,
      format: open ? 2 : 1,
      time: Number(`0x${time}`),
      commitKey,
      open: severities[Number(open)],
      ...filters,
    };
  });
}

export function newestFirst(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? 1 : -Number(a.name > b.name);
}

export function commitKey(commit: string): string {
  return commit.slice(0, 12);
}

/** A test that passes every receipt with one of these paths, and a few others. */
export function mayHold(paths: GitPath[]): RefTest {
  return mayHaveAny('paths', paths.map(pathBytes));
}

/** A test that passes every receipt that ends one of these findings, and a few others. */
export function mayEnd(ids: Iterable<string>): RefTest {
  return mayHaveAny('ended', [...ids]);
}

function mayHaveAny(filter: keyof typeof filterBits, keys: (Buffer | string)[]): RefTest {
  const wanted = keys.map((key) => bloom([key], filterBits[filter]));
  return (ref) => ref[filter] !== 0n && wanted.some((bits) => (ref[filter] & bits) === bits);
}

function stemOf({ format, time, commit, changes, findings }: Receipt): string {
  const files = [...changes.filter(isCovered), ...findings.flatMap(({ holds }) => holds)];
  const paths = bloom(
    files.map(({ path }) => pathBytes(path)),
    filterBits.paths,
  );
  const stem = `${receiptRefs}v${format}/${hex(time, 11)}-${commitKey(commit)}-${hex(paths, 32)}-`;
  if (format === 1) return stem;
  const open = severities.findIndex((worst) =>
    findings.some(({ severity, holds }) => severity === worst && holds.length > 0),
  );
  const ids = findings.filter(({ endings }) => endings.length > 0).map(({ id }) => id);
  return `${stem}${open < 0 ? severities.length : open}-${hex(bloom(ids, filterBits.ended), 16)}-`;
}

/** Each key sets up to four bits. */
function bloom(keys: (Buffer | string)[], size: number): bigint {
  return keys
    .flatMap((key) => [...Buffer.from(digest(key, 8), 'hex')])
    .reduce((bits, byte) => bits | (1n << BigInt(byte % size)), 0n);
}

function hex(value: number | bigint, digits: number): string {
  return value.toString(16).padStart(digits, '0');
}
