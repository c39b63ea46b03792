import * as v from 'valibot';
import { pathText } from '../../gate/change.js';
import { usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { count } from '../../platform/words.js';
import { firstPage } from './budget.js';
import { parseGlob } from './patterns.js';
import { glob, tool, wholeNumber } from './tool.js';

const mostEntries = 200;

export const listFiles = tool({
  description: 'Paths in the version under review. A long list is folded into folders.',
  input: v.object({ glob, skip: wholeNumber(0) }),

  async run(files, { glob, skip = 0 }) {
    const { under, select } = parseGlob(glob);
    const names = select(await files.paths('after', under)).map(pathText);
    if (names.length === 0) return { text: 'No files match.' };
    const entries = names.length > mostEntries ? folded(names) : names;
    if (skip >= entries.length) throw usageError(`The list has only ${count(entries.length, 'line')}.`);
    const page = firstPage(entries.slice(skip, skip + mostEntries).map(printable));
    const next = skip + page.length;
    const more = next < entries.length ? [`${entries.length - next} more: skip=${next}`] : [];
    return { text: [...page, ...more].join('\n') };
  },
});

/** What is in the folder that all these files share, with one line for each folder in it. They are in git's order. */
function folded(names: string[]): string[] {
  const last = (names.at(-1) ?? '').split('/');
  const depth = (names[0] ?? '').split('/').findIndex((name, index) => name !== last[index]);
  const groups = new Map<string, string[]>();
  for (const name of names) {
    const entry = name.split('/', depth + 1).join('/');
    const group = groups.get(entry) ?? [];
    group.push(name);
    groups.set(entry, group);
  }
  return [...groups].flatMap(([entry, group]) =>
    group.length === 1 ? group : `${entry}/ (${group.length} files)`,
  );
}
