import { hash } from 'node:crypto';

/** SHA-256 in hex, cut to `digits`. */
export function digest(content: string | Uint8Array, digits = 64): string {
  return hash('sha256', content).slice(0, digits);
}
