import { absent } from '../../gate/change.js';
import { count } from '../../platform/words.js';
import { mostCharacters, sizeOf } from '../batches.js';
import { type FileDiff, marked } from '../file-diff.js';
import { definitionsIn } from './definitions.js';
import { widen } from './widen.js';

/** What may be added to the diffs of a review, in characters. A reviewer with tools can fetch more if it needs to. */
const widening = {
  withTools: { least: 350, share: 0.02 },
  without: { least: 8000, share: 0.5 },
};

const longestDeleted = 1500;
const mostDefinitions = 40;
const longestDefinition = 100;

/** Spends bytes where they help: on the code around a change, and not on a deleted file that can be looked up. */
export function fitDiffs(all: (FileDiff & { text?: string })[], hasTools: boolean): FileDiff[] {
  const fileDiffs = hasTools ? all.map((fileDiff) => ({ ...fileDiff, ...outlineOf(fileDiff) })) : all;
  const size = sizeOf(fileDiffs);
  const { least, share } = widening[hasTools ? 'withTools' : 'without'];
  // Context is not worth another call.
  const budget = Math.min(least + share * size, 0.9 * mostCharacters - size);
  const widened = budget > 0 ? widen(fileDiffs, budget) : [];
  return fileDiffs.map(({ text: _, ...fileDiff }, index) => ({
    ...fileDiff,
    hunks: widened[index] ?? fileDiff.hunks,
  }));
}

/** What matters about a deleted file is who used it. */
function outlineOf({ item, from, heading, hunks }: FileDiff): Partial<FileDiff> {
  const { before, after } = item.change;
  const isDeleted = after === absent && from.version === before && hunks.startsWith('@@');
  if (!isDeleted || hunks.length <= longestDeleted) return {};
  const lines = hunks.split('\n').flatMap((line) => (line.startsWith('-') ? line.slice(1) : []));
  const definitions = definitionsIn(lines);
  const listed = definitions.slice(0, mostDefinitions);
  const which = definitions.length > listed.length ? 'its first definitions' : 'its definitions';
  const mark = `${count(lines.length, 'line')}, left out${listed.length > 0 ? ` but for ${which}` : ''}: read_file has them, with side "before"`;
  return {
    heading: marked(heading, mark),
    hunks: listed.map((line) => `-${line.slice(0, longestDefinition).toWellFormed()}\n`).join(''),
  };
}
