import { type FileVersion, keyOf } from '../../gate/change.js';
import { targetOf } from '../../gate/evidence.js';
import type { Step } from '../../gate/record.js';
import { StepGraph } from '../../gate/replay.js';
import type { Git } from '../../git/git.js';
import { readIfExactly } from '../../git/worktree.js';
import { mapLimited } from '../../platform/map-limited.js';
import { sampleBlob } from '../content.js';
import type { Sources } from '../sources.js';
import type { Pool } from './replay-pools.js';

const mostCompared = 32;
const largestCompared = 256 * 1024;
const bytesSearched = 2000;

/**
 * The steps of a pool that are worth replaying. After a few rounds of review, each part of them could be
 * merged onto the start, in case the user has undone the rest. But a merge makes up no lines: if the file
 * has one that no known version had, it is a fresh edit, and those merges would lead nowhere.
 */
export async function worthReplaying(
  { git, loader }: Sources,
  { goal, starts, steps }: Pool,
): Promise<Step[]> {
  const [start, ...otherStarts] = starts;
  const hasRounds = steps.some(({ from }) => from === start?.version);
  const isKnown = steps.some(({ to }) => to === goal.version);
  if (!start || otherStarts.length > 0 || !hasRounds || isKnown) return steps;

  const graph = new StepGraph(steps);
  const targets = graph.targetsBeyond(start);
  if (targets.length > mostCompared) return steps;
  const isRound = (target: FileVersion): boolean => graph.lineage(target).map(keyOf).includes(keyOf(start));
  const rounds = new Set(targets.filter(isRound).map(keyOf));
  if (!(await hasLineBeyond(git, goal, [...targets, start]))) return steps;
  loader.freshEdits.add(keyOf(goal));
  return steps.filter((step) => !rounds.has(keyOf(targetOf(step))));
}

/** Looks only where the file first departs from the newest source, which is where a new line would be. */
async function hasLineBeyond(
  git: Git,
  file: FileVersion,
  [newest, ...others]: FileVersion[],
): Promise<boolean> {
  const edited = (await sampleBlob(git, file))?.bytes ?? readIfExactly(git.repo, file, largestCompared);
  if (!edited || edited.length > largestCompared) return false;
  const before = newest && (await sampleBlob(git, newest))?.bytes;
  if (!before) return false;

  const start = sharedLength(edited, before);
  const lineStart = edited.subarray(0, start).lastIndexOf('\n') + 1;
  const unknown = new Set(edited.toString('latin1', lineStart, start + bytesSearched).split('\n'));
  const strikeOff = (content: Buffer | undefined): void => {
    for (const line of unknown) if (content?.includes(line, 'latin1')) unknown.delete(line);
  };
  strikeOff(before);
  if (unknown.size > 0)
    await mapLimited(others, async (source) => strikeOff((await sampleBlob(git, source))?.bytes));
  return unknown.size > 0;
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
