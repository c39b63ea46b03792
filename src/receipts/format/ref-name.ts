import { type GitPath, pathBytes } from '../../gate/change.js';
import { digest } from '../../platform/digest.js';
import { isReviewed, type Receipt } from './receipt.js';

// Each receipt has a ref of its own, which is created once and never moved, so no two writers meet:
//
//   refs/review-gate/v1/TIME-COMMIT-PATHS-UNIQUE
//
// The name is the index. From one listing, `verify` picks the receipts to fetch: by COMMIT, or, where
// a squash or a rebase has changed the commits, by PATHS, a Bloom filter of the reviewed paths.

export const receiptRefs = 'refs/review-gate/';

const prefix = `${receiptRefs}v1/`;
const pattern = new RegExp(`^${prefix}[0-9a-f]{11}-([0-9a-f]{12})-([0-9a-f]{32})-[0-9a-f]{8}$`);

/** What a ref's name promises. Nothing vouches for it until the receipt has been read. */
export interface ReceiptRef {
  name: string;
  oid: string;
  commitKey: string;
  paths: bigint;
}

/** `oid` is that of the commit which holds the receipt. */
export function refName(receipt: Receipt, oid: string): string {
  return stemOf(receipt) + oid.slice(0, 8);
}

/** Whether the name is the one that the signer gave. A copy under a later time could crowd others out. */
export function isNameOf(receipt: Receipt, { name }: ReceiptRef): boolean {
  return name.startsWith(stemOf(receipt));
}

/** Reads lines of `OID<tab>NAME`, and leaves out the refs that are not receipts. */
export function parseRefs(lines: string[]): ReceiptRef[] {
  return lines.flatMap((line) => {
    const [oid = '', name = ''] = line.split('\t');
    const [, commitKey, paths] = pattern.exec(name) ?? [];
    return commitKey ? { name, oid, commitKey, paths: BigInt(`0x${paths}`) } : [];
  });
}

export function newestFirst(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? 1 : -Number(a.name > b.name);
}

export function commitKey(commit: string): string {
  return commit.slice(0, 12);
}

/** A test that passes every receipt with one of these paths, and a few others. */
export function mayHold(paths: GitPath[]): (ref: ReceiptRef) => boolean {
  const wanted = paths.map(bitsOf);
  return (ref) => wanted.some((bits) => (ref.paths & bits) === bits);
}

function stemOf({ time, commit, changes }: Receipt): string {
  const paths = changes.filter(isReviewed).reduce((filter, { path }) => filter | bitsOf(path), 0n);
  return `${prefix}${hex(time, 11)}-${commitKey(commit)}-${hex(paths, 32)}-`;
}

/** Up to four of 128 bits. */
function bitsOf(path: GitPath): bigint {
  return Buffer.from(digest(pathBytes(path), 8), 'hex').reduce(
    (bits, byte) => bits | (1n << BigInt(byte % 128)),
    0n,
  );
}

function hex(value: number | bigint, digits: number): string {
  return value.toString(16).padStart(digits, '0');
}
