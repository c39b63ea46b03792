import { type FileVersion, isRegularFile, keyOf } from '../gate/change.js';
import { targetOf } from '../gate/evidence.js';
import type { Step } from '../gate/record.js';
import { StepGraph } from '../gate/replay.js';
import type { Git } from '../git/git.js';
import { sampleBlob, sampleEdit } from './content.js';
import type { Pool } from './replay-pools.js';

const mostCompared = 8;
const largestCompared = 1024 * 1024;
const bytesSearched = 2000;

/**
 * The steps of a pool that are worth replaying. After a few rounds of review, each part of them could be
 * merged onto the start, in case the user has undone the rest. But a merge makes up no lines: if the file
 * has one that no known version had, it is a fresh edit, and those merges would lead nowhere.
 */
export async function worthReplaying(git: Git, { goal, starts, steps }: Pool): Promise<Step[]> {
  const [start, ...otherStarts] = starts;
  const hasRounds = steps.some(({ from }) => from === start?.version);
  if (!start || otherStarts.length > 0 || !hasRounds || steps.some(({ to }) => to === goal.version))
    return steps;

  const graph = new StepGraph(steps);
  const targets = graph.targetsBeyond(start);
  const isRound = (target: FileVersion): boolean => graph.lineage(target).map(keyOf).includes(keyOf(start));
  const rounds = new Set(targets.filter(isRound).map(keyOf));
  const sources = new Set([...targets.slice(0, mostCompared), ...graph.latestLines(targets), start]);
  const isFresh = rounds.size > 1 && (await hasLineBeyond(git, goal, [...sources]));
  return isFresh ? steps.filter((step) => !rounds.has(keyOf(targetOf(step)))) : steps;
}

/** Looks only where the file first departs from the first source, which is where a new line would be. */
async function hasLineBeyond(git: Git, file: FileVersion, sources: FileVersion[]): Promise<boolean> {
  const edit = isRegularFile(file.version) ? await sampleEdit(git, file) : undefined;
  if (!edit || edit.size > largestCompared) return false;
  const samples = await Promise.all(sources.map((source) => sampleBlob(git, source)));
  const contents = samples.flatMap((sample) => sample?.bytes ?? []);
  const start = sharedLength(edit.bytes, contents[0] ?? edit.bytes);
  const lineStart = edit.bytes.subarray(0, start).lastIndexOf('\n') + 1;
  // A file on disk may have other line ends than its blob.
  const lines = edit.bytes.toString('latin1', lineStart, start + bytesSearched).split(/[\r\n]/);
  return lines.some((line) => !contents.some((content) => content.includes(line, 'latin1')));
}

/** By halves, because comparing natively is much faster than a loop over the bytes. */
function sharedLength(a: Buffer, b: Buffer): number {
  let [low, high] = [0, Math.min(a.length, b.length)];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (a.compare(b, low, middle, low, middle) === 0) low = middle;
    else high = middle - 1;
  }
  return low;
}
