import { hash as hashOf } from 'node:crypto';
import { byPath, type FileVersion, type GitPath, modeOf, oidOf, toVersion } from '../gate/change.js';
import type { Repository } from '../git/repository.js';
import { unavailableError } from '../platform/errors.js';

/*
 * Version 2 of git's index format (gitformat-index), for an index of a few files with no stat data.
 * Having git write and list it would take two more processes, which is a third of a fingerprint's time.
 */

const signature = 'DIRC\0\0\0\x02';
const headerLength = 12;
// An entry is ten 32-bit stat fields, the object id, 16 bits of flags, and the path.
const modeOffset = 24;
const oidOffset = 40;
const longestCountedPath = 0xfff;

type Hash = Repository['hash'];

export function encodeIndex(files: FileVersion[], hash: Hash): Buffer {
  const header = Buffer.alloc(headerLength, signature, 'latin1');
  header.writeUInt32BE(files.length, signature.length);
  const entries = files.toSorted(byPath).map(({ path, version }) => {
    const entry = Buffer.alloc(entryLength(path, hash));
    entry.writeUInt32BE(Number.parseInt(modeOf(version) as string, 8), modeOffset);
    entry.write(oidOf(version), oidOffset, 'hex');
    entry.writeUInt16BE(Math.min(path.length, longestCountedPath), pathOffset(hash) - 2);
    entry.write(path, pathOffset(hash), 'latin1');
    return entry;
  });
  const body = Buffer.concat([header, ...entries]);
  return Buffer.concat([body, hashOf(hash, body, 'buffer')]);
}

/** Reads what git has made of an index from `encodeIndex`. Git keeps to the version that it finds. */
export function decodeIndex(index: Buffer, hash: Hash): FileVersion[] {
  if (index.toString('latin1', 0, signature.length) !== signature) {
    throw unavailableError('git wrote the throwaway index in a form that is not understood.');
  }
  let start = headerLength;
  return Array.from({ length: index.readUInt32BE(signature.length) }, () => {
    const entry = index.subarray(start);
    const path = entry.toString('latin1', pathOffset(hash), entry.indexOf(0, pathOffset(hash))) as GitPath;
    start += entryLength(path, hash);
    const oid = entry.toString('hex', oidOffset, pathOffset(hash) - 2);
    return { path, version: toVersion(entry.readUInt32BE(modeOffset).toString(8), oid) };
  });
}

function pathOffset(hash: Hash): number {
  return oidOffset + (hash === 'sha1' ? 20 : 32) + 2;
}

/** One to eight NULs end the path and pad the entry. */
function entryLength(path: GitPath, hash: Hash): number {
  return 8 * (Math.floor((pathOffset(hash) + path.length) / 8) + 1);
}
