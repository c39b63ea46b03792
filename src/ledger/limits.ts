import { usageError } from '../platform/errors.js';

const maxBytes = 64 * 2 ** 20;
export const maxLines = 1_000_000;

export function checkSize(bytes: number): void {
  if (bytes > maxBytes) refuse('64 MB');
}

export function checkLineCount(lines: number): void {
  if (lines > maxLines) refuse('1,000,000 lines');
}

function refuse(limit: string): never {
  throw usageError(
    `A ledger may hold no more than ${limit}.`,
    'Move old entries to another file, keeping the one with the highest id.',
  );
}
