import path from 'node:path';
import type { Entry } from './read/entry.js';
import type { LedgerContent } from './read/parse.js';
import { openEntries } from './select.js';
import { squeeze } from './text.js';

/** The open entries whose location names one of these repository paths, its bare name or a folder above it. */
export function openEntriesConcerning(content: LedgerContent, paths: string[]): Entry[] {
  const names = new Set(paths.map(squeeze).flatMap(namesFor));
  return openEntries(content).filter(
    ({ location }) => location !== 'n/a' && mentions(squeeze(location)).some((name) => names.has(name)),
  );
}

function namesFor(file: string): string[] {
  const folders = [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
  // A lone word such as `test` is more often prose than a folder, so it needs its slash.
  const nested = folders.slice(1).map((folder) => folder.slice(0, -1));
  return [file, path.posix.basename(file), ...folders, ...nested];
}

// A path can hold spaces and brackets, so the whole location and its code spans count beside its words.
function mentions(location: string): string[] {
  return [location, ...location.split('`'), ...location.split(/[ `,;()[\]"']/)].map((mention) =>
    mention.replace(/^\.\/|(?::|#L\d).*|\.$/g, ''),
  );
}
