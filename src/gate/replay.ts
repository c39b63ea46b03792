import { absent, type FileVersion, isRegularFile, keyOf, type Version } from './change.js';
import { targetOf } from './evidence.js';
import type { Step } from './record.js';

/** A route that git could merge onto another version. It may cross a rename. */
export interface Replayable {
  from: FileVersion;
  to: FileVersion;
  /** Worked out on demand: a long history has many more routes than are ever replayed. */
  route: () => Step[];
}

/** The steps known for one file under all its names, as a graph that is walked backwards. */
export class StepGraph {
  private readonly stepsTo = new Map<string, Step[]>();
  private readonly routes = new Map<string, Replayable[]>();

  /** The newest step comes first. */
  constructor(steps: Step[]) {
    for (const step of steps) {
      const key = keyOf(targetOf(step));
      this.stepsTo.set(key, [...(this.stepsTo.get(key) ?? []), step]);
    }
  }

  /** Every version that a step leads to, the newest first. */
  get targets(): FileVersion[] {
    return [...this.stepsTo.values()].map(([step]) => targetOf(step as Step));
  }

  /** Every version at either end of a step. */
  get versions(): FileVersion[] {
    return [...this.stepsTo.values()].flat().flatMap((step) => [sourceOf(step), targetOf(step)]);
  }

  /** The shortest route from each version that leads to `to`, the nearest first. */
  routesTo(to: FileVersion): Replayable[] {
    const known = this.routes.get(keyOf(to));
    if (known) return known;
    const queue: Replayable[] = [{ from: to, to, route: () => [] }];
    const visited = new Set([keyOf(to)]);
    for (const rest of queue) {
      for (const step of this.stepsTo.get(keyOf(rest.from)) ?? []) {
        const from = sourceOf(step);
        if (visited.has(keyOf(from))) continue;
        visited.add(keyOf(from));
        queue.push({ from, to, route: () => [step, ...rest.route()] });
      }
    }
    this.routes.set(keyOf(to), queue.slice(1));
    return queue.slice(1);
  }

  /** A version and all that lead to it. */
  lineage(file: FileVersion): FileVersion[] {
    return [file, ...this.routesTo(file).map(({ from }) => from)];
  }

  /** The versions with work that `onto` does not hold yet, the newest first. */
  targetsBeyond(onto: FileVersion): FileVersion[] {
    const applied = new Set(this.lineage(onto).map(keyOf));
    return this.targets.filter((target) => isRegularFile(target.version) && !applied.has(keyOf(target)));
  }
}

const limits = { bySize: 64, lines: 3, routesPerLine: 6 };

export interface ReplayGoal {
  onto: FileVersion;
  /** The version to arrive at. */
  goal: FileVersion;
  /** In bytes. A version that is missing here cannot be merged. */
  sizes: ReadonlyMap<Version, number>;
}

/**
 * Picks the routes that are worth a merge. This only saves time: a route counts if git's merge
 * gives the very version, and not otherwise.
 */
export function chooseReplays(graph: StepGraph, { onto, goal, sizes }: ReplayGoal): Replayable[] {
  const sizeOf = ({ version }: FileVersion): number => sizes.get(version) ?? Number.NaN;
  const isUsable = ({ from, to }: Replayable): boolean =>
    // Only a route that made the same move can account for a move.
    (onto.path === goal.path || (from.path === onto.path && to.path === goal.path)) &&
    (from.version === onto.version || !Number.isNaN(sizeOf(from) + sizeOf(to) + sizeOf(onto)));
  const usableRoutesTo = (target: FileVersion): Replayable[] => graph.routesTo(target).filter(isUsable);
  const targets = graph.targetsBeyond(onto);

  // A clean merge of edits that do not overlap adds as many bytes as the route did.
  const wanted = new Set(graph.lineage(goal).map((file) => sizeOf(file) - sizeOf(onto)));
  const bySize = targets
    .flatMap(usableRoutesTo)
    .filter(
      ({ from, to }) => !Number.isNaN(sizeOf(to) - sizeOf(from)) && wanted.has(sizeOf(to) - sizeOf(from)),
    );

  // The rest is for overlapping edits, and for work that went on after the replay.
  const latest = latestLines(graph, targets).flatMap((target) =>
    bothEnds(usableRoutesTo(target), limits.routesPerLine),
  );
  return [...new Set([...latest, ...bySize.slice(0, limits.bySize)])];
}

/** The newest versions that no newer one was built on. */
function latestLines(graph: StepGraph, targets: FileVersion[]): FileVersion[] {
  const latest: FileVersion[] = [];
  const behind = new Set<string>();
  for (const target of targets) {
    if (latest.length === limits.lines) break;
    if (behind.has(keyOf(target))) continue;
    latest.push(target);
    for (const file of graph.lineage(target)) behind.add(keyOf(file));
  }
  return latest;
}

function bothEnds<Item>(items: Item[], most: number): Item[] {
  return items.length <= most ? items : [...items.slice(0, most / 2), ...items.slice(-most / 2)];
}

function sourceOf(step: Step): FileVersion {
  return step.from === absent && step.renamedFrom
    ? step.renamedFrom
    : { path: step.path, version: step.from };
}
