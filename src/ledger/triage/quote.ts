import path from 'node:path';
import type { Session } from '../../check/session.js';
import { readSettled } from '../../check/settled-text.js';
import { currentBase } from '../../check/work.js';
import { type GitPath, toGitPath } from '../../gate/change.js';
import type { Entry } from '../read/entry.js';
import { firstCharacters } from '../text.js';

const mostQuoted = 50;
const linesQuoted = 60;
const longestLine = 160;

/** The committed code around each entry's location, by id. Without it, a reviewer with no tools could only guess. */
export async function quoteLocations(
  session: Session,
  entries: Entry[],
  mask: (path: GitPath, text: string) => string,
): Promise<Map<string, string>> {
  const base = await currentBase(session);
  const quotes = new Map<string, string>();
  for (const { id, location } of entries) {
    if (quotes.size === mostQuoted) break;
    const [, name = '', line = '1'] = /^`?([^:`]*)(?::(\d+))?/.exec(location) ?? [];
    const text = await readSettled(session.git, base, path.posix.normalize(name));
    if (text) quotes.set(id, linesAround(mask(toGitPath(name), text), Number(line)));
  }
  return quotes;
}

function linesAround(text: string, line: number): string {
  const lines = text.trimEnd().split(/\r?\n/);
  const start = Math.max(0, Math.min(line - linesQuoted / 2, lines.length - linesQuoted));
  return lines
    .slice(start, start + linesQuoted)
    .map((content, offset) => `${start + offset + 1}: ${firstCharacters(content, longestLine)}`)
    .join('\n');
}
