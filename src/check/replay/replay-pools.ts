import { absent, afterOf, beforeOf, type Change, type FileVersion, type GitPath } from '../../gate/change.js';
import type { Step } from '../../gate/record.js';
import { summarize } from '../../gate/route.js';
import type { EvidenceLoader } from '../evidence-loader.js';
import type { Names } from './former-names.js';

export interface ReplayRequest {
  /** The changes that no route covers. */
  open: Change[];
  /** All of the commit's changes, among which are the other halves of renames. */
  all: Change[];
  names: Names;
  /** Also looks for replays that cannot cover a change, but that a diff of it may start from. */
  onTheWay?: boolean;
}

/** What a search for replays of one change has to work with. */
export interface Pool {
  goal: FileVersion;
  /** The version that the change starts from or, for a new file, those that it may be a rename of. */
  starts: FileVersion[];
  steps: Step[];
}

const mostLooseHalves = 8;

export function poolsFor(loader: EvidenceLoader, { open, all, names }: ReplayRequest): Pool[] {
  const deletions = new Map(
    all.filter(({ after }) => after === absent).map((change) => [change.path, beforeOf(change)]),
  );
  // Deletions that were reviewed when the file was another version than it is now.
  const looseHalves = [...deletions.values()]
    .flatMap(({ path, version }) =>
      loader.recentSteps(path).filter(({ from, to }) => to === absent && from !== version),
    )
    .slice(0, mostLooseHalves);

  const pools = open
    .filter(({ after }) => after !== absent)
    .map((change): Pool => {
      const known = stepsUnder(loader, names.get(change.path) ?? [change.path]);
      if (change.before !== absent) {
        return { goal: afterOf(change), starts: [beforeOf(change)], steps: known };
      }
      const steps = [...known, ...asRenames(known, looseHalves)];
      const starts = new Set(
        steps.flatMap(({ renamedFrom }) => (renamedFrom && deletions.get(renamedFrom.path)) ?? []),
      );
      return { goal: afterOf(change), starts: [...starts], steps };
    });
  return pools.filter(({ starts, steps }) => starts.length > 0 && steps.length > 0);
}

/** A trusted rename brings one more name. */
function stepsUnder(loader: EvidenceLoader, known: GitPath[]): Step[] {
  const steps = known.flatMap((name) => loader.recentSteps(name));
  const renames = new Set(steps.flatMap(({ renamedFrom }) => renamedFrom?.path ?? []));
  const others = [...renames].filter((name) => !known.includes(name));
  return [...steps, ...others.flatMap((name) => loader.recentSteps(name))];
}

/** To git, a new file and a deletion are a rename, even if each had a review of its own. */
function asRenames(steps: Step[], deletions: Step[]): Step[] {
  return steps
    .filter(({ from, renamedFrom }) => from === absent && !renamedFrom)
    .flatMap((addition) =>
      deletions.map((deletion) => ({
        ...addition,
        ...summarize([deletion, addition]),
        renamedFrom: { path: deletion.path, version: deletion.from },
      })),
    );
}
