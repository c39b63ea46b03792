import { hash as hashOf } from 'node:crypto';
import path from 'node:path';
import type { GitObject } from './cat-file.js';
import type { Repository } from './repository.js';

export function makeObject(hash: Repository['hash'], type: string, content: Buffer): GitObject {
  const oid = hashOf(hash, withHeader(type, content));
  return { oid, type, size: content.length, content };
}

export function looseFile(objectDir: string, oid: string): string {
  return path.join(objectDir, oid.slice(0, 2), oid.slice(2));
}

export function looseBytes({ type, content }: GitObject): Buffer {
  // Most runs store nothing, and need not load it.
  const { deflateSync } = process.getBuiltinModule('node:zlib');
  return deflateSync(withHeader(type, content), { level: 1 });
}

function withHeader(type: string, content: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
}
