import path from 'node:path';
import { distance } from 'fastest-levenshtein';
import * as v from 'valibot';
import { absent, type FileVersion, modeOf, modes, pathText, toGitPath } from '../../gate/change.js';
import { usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { count } from '../../platform/words.js';
import { firstPage } from './budget.js';
import type { Files, Line } from './files.js';
import type { Side } from './folder.js';
import { fromTop } from './patterns.js';
import { shortText, tool, wholeNumber } from './tool.js';

const longestLine = 2000;

export const readFile = tool({
  description:
    'Numbered lines of a file in the version under review, or before the change. [secret] masks a credential.',
  input: v.object({
    path: shortText,
    side: v.optional(v.picklist(['after', 'before'])),
    from: wholeNumber(1),
    to: wholeNumber(1),
  }),

  async run(files, { path: typed, side = 'after', from = 1, to = Number.POSITIVE_INFINITY }) {
    if (to < from) throw usageError('"to" is less than "from". Both are line numbers.');
    const file = await find(files, side, fromTop(typed));
    const name = printable(pathText(file.path));
    const content = await files.read(file);
    if ('unread' in content) throw usageError(`${name} is ${content.unread}.`);
    const { lines } = content;
    if (lines.length === 0) return { text: `${name} is empty.` };
    if (from > lines.length) throw usageError(`${name} has only ${count(lines.length, 'line')}.`);

    const page = firstPage(numbered(lines.slice(from - 1, to), from));
    const last = from + page.length - 1;
    const what =
      modeOf(file.version) === modes.symlink
        ? 'a symbolic link to'
        : `lines ${from}-${last} of ${lines.length}`;
    const heading = `${name}${side === 'before' ? ' before the change' : ''}, ${what}:`;
    const more = last < Math.min(to, lines.length) ? [`More: from=${last + 1}`] : [];
    return { text: [heading, ...page, ...more].join('\n'), files: [file.path] };
  },
});

function* numbered(lines: Line[], from: number): Iterable<string> {
  for (const [index, { text }] of lines.entries()) {
    const cut = text.length - longestLine;
    yield `${from + index}\t${text.slice(0, longestLine)}${cut > 0 ? ` [… ${count(cut, 'character')} cut]` : ''}`;
  }
}

/** The file of this name, or an error that says what to ask for instead. */
async function find(files: Files, side: Side, name: string): Promise<FileVersion> {
  const wanted = toGitPath(name);
  const version = await files.versionAt(side, wanted);
  if (version !== absent) return { path: wanted, version };

  const paths = await files.paths(side);
  // As the tools print a name that holds control characters, or is not UTF-8.
  const spelled = paths.find((other) => printable(pathText(other)) === name);
  if (spelled) return { path: spelled, version: await files.versionAt(side, spelled) };
  const shown = printable(name) || 'The top';
  if (name === '' || paths.some((other) => other.startsWith(`${wanted}/`))) {
    throw usageError(`${shown} is a folder.`, 'Use list_files.');
  }
  if ((await files.versionAt(side === 'after' ? 'before' : 'after', wanted)) !== absent) {
    throw side === 'after'
      ? usageError(`The change removes ${shown}.`, 'Read it with side="before".')
      : usageError(`The change adds ${shown}, so it has no "before".`);
  }
  const near = nearNames(name, paths.map(pathText)).map(printable);
  throw usageError(
    `There is no file ${shown}.`,
    near.length > 0
      ? `Similar: ${near.join(', ')}`
      : 'Ignored files, and untracked ones that are not under review, cannot be read.',
  );
}

/** Files of about this name, in whatever folder and with whatever extension, the closest first. */
function nearNames(name: string, names: string[]): string[] {
  const stemOf = (file: string): string => path.posix.parse(file).name.toLowerCase();
  const stem = stemOf(name);
  const mostTypos = Math.min(2, Math.floor(stem.length / 3));
  return names
    .map((other) => ({ other, typos: distance(stem, stemOf(other)) }))
    .filter(({ typos }) => typos <= mostTypos)
    .map(({ other, typos }) => ({ other, remoteness: typos + distance(name, other) }))
    .sort((a, b) => a.remoteness - b.remoteness)
    .slice(0, 5)
    .map(({ other }) => other);
}
