import path from 'node:path';
import { readStored, toStored, writeAtomic } from './files.js';
import type { StateLayout } from './layout.js';

// With no reviewer configured, only a vendor that `init` told the user of may stand in for another.

export function storeNamedReviewers(layout: StateLayout, names: string[]): void {
  writeAtomic(fileIn(layout), toStored({ names }));
}

export function readNamedReviewers(layout: StateLayout): string[] {
  return (
    readStored<{ names: string[] }>(fileIn(layout), ({ names }) => Array.isArray(names))?.value?.names ?? []
  );
}

function fileIn({ root }: StateLayout): string {
  return path.join(root, 'reviewers.json');
}
