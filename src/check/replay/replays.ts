import { absent, type FileVersion, isRegularFile, keyOf, oidOf, type Version } from '../../gate/change.js';
import { restsOnAny } from '../../gate/evidence.js';
import { demandsOn } from '../../gate/path-rules.js';
import type { Rules } from '../../gate/policy.js';
import type { Step } from '../../gate/record.js';
import { chooseReplays, type Replayable, StepGraph } from '../../gate/replay.js';
import { isCoveredBy, summarize } from '../../gate/route.js';
import type { Git } from '../../git/git.js';
import { mergeFiles } from '../../git/merge.js';
import { mapLimited } from '../../platform/map-limited.js';
import { isAtHand, storeEdits } from '../content.js';
import type { CommitBase } from '../history/commit-base.js';
import type { Sources } from '../sources.js';
import { worthReplaying } from './fresh-edit.js';
import type { Pool } from './replay-pools.js';
import { poolsFor, type ReplayRequest } from './replay-pools.js';
import { unusableCommits } from './trusted-steps.js';

// Squashing work that was merged with upstream more than once takes one replay on top of another.
const mostRounds = 3;
const mostBranches = 4;

interface Search {
  graph: StepGraph;
  goal: FileVersion;
  /** The versions reached so far that routes are still to be merged onto. */
  frontier: FileVersion[];
  seen: Set<string>;
}

interface Attempt {
  search: Search;
  onto: FileVersion;
  replay: Replayable;
}

/** The steps that git's three-way merge of known routes gives, from where these changes start. */
export async function deriveReplays(
  session: Sources,
  base: CommitBase,
  request: ReplayRequest,
): Promise<Step[]> {
  const searches = await planSearches(session, base, request);
  // The goal's size steers the search, which has to be the same whether or not the file is staged.
  await storeEdits(
    session.git,
    searches.filter(isWorthMerging).flatMap(({ goal }) => (isAtHand(session.git, goal) ? goal : [])),
  );
  const steps: Step[] = [];
  for (let round = 0; round < mostRounds; round += 1) {
    const attempts = (
      await Promise.all(searches.map((search) => chooseAttempts(session.git, search)))
    ).flat();
    const results = await replayAll(session.git, attempts);
    attempts.forEach((attempt, index) => {
      const version = results[index];
      if (version) steps.push(...arrive(attempt, version));
    });
    for (const search of searches) {
      if (search.graph.lineage(search.goal).some((file) => search.seen.has(keyOf(file)))) {
        search.frontier = [];
      }
    }
  }
  for (const { frontier, goal } of searches) if (frontier.length > 0) session.loader.cutShort.add(goal.path);
  return steps;
}

async function planSearches(session: Sources, base: CommitBase, request: ReplayRequest): Promise<Search[]> {
  const pools = poolsFor(session.loader, request).flatMap((pool) => forEachReviewer(pool, base.policy.rules));
  const commits = new Set(pools.flatMap(({ steps }) => steps.flatMap((step) => step.commits ?? [])));
  const spent = await unusableCommits(session, base, [...commits]);
  return mapLimited(pools, async (pool) => {
    const { goal, starts } = pool;
    const steps = request.onTheWay ? pool.steps : await worthReplaying(session, pool);
    const graph = new StepGraph(steps.filter((step) => !restsOnAny(step, spent)));
    return { graph, goal, frontier: [...starts], seen: new Set(starts.map(keyOf)) };
  });
}

/** Two reviews of the same work lie side by side, and a search takes one way. So each reviewer gets its own. */
function forEachReviewer(pool: Pool, rules: Rules): Pool[] {
  const { reviewers } = demandsOn([pool.goal, ...pool.starts], rules);
  if (reviewers.length === 0) return [pool];
  return reviewers.map((reviewer) => ({
    ...pool,
    steps: pool.steps.filter((step) => isCoveredBy(step, reviewer)),
  }));
}

function isWorthMerging({ graph, frontier }: Search): boolean {
  return frontier.some((onto) => graph.targetsBeyond(onto).length > 0);
}

async function chooseAttempts(git: Git, search: Search): Promise<Attempt[]> {
  const { graph, goal } = search;
  const frontier = search.frontier
    .splice(0)
    .slice(0, mostBranches)
    .filter((onto) => graph.targetsBeyond(onto).length > 0);
  if (frontier.length === 0) return [];
  const sizes = await sizesOf(git, [goal, ...frontier, ...graph.versions]);
  return frontier.flatMap((onto) =>
    chooseReplays(graph, { onto, goal, sizes }).map((replay) => ({ search, onto, replay })),
  );
}

async function sizesOf(git: Git, files: FileVersion[]): Promise<Map<Version, number>> {
  const versions = [...new Set(files.map(({ version }) => version))].filter(isRegularFile);
  const objects = await Promise.all(versions.map((version) => git.info(oidOf(version))));
  return new Map(
    objects.flatMap((object, index) => (object ? [[versions[index] as Version, object.size]] : [])),
  );
}

async function replayAll(git: Git, attempts: Attempt[]): Promise<(Version | undefined)[]> {
  // A route that starts from the very version needs no merge.
  const real = attempts.filter(({ onto, replay }) => onto.version !== replay.from.version);
  const merged = await mergeFiles(
    git,
    real.map(({ search, onto, replay }) => ({
      path: search.goal.path,
      base: replay.from.version,
      ours: onto.version,
      theirs: replay.to.version,
    })),
  );
  const results = new Map(real.map((attempt, index) => [attempt, merged[index]]));
  return attempts.map((attempt) => (results.has(attempt) ? results.get(attempt) : attempt.replay.to.version));
}

/** Notes where a replay led, and returns the steps that this proves. */
function arrive({ search, onto, replay }: Attempt, version: Version): Step[] {
  const { path } = search.goal;
  const reached = { path, version };
  if (keyOf(reached) === keyOf(onto)) return [];
  if (!search.seen.has(keyOf(reached))) search.frontier.push(reached);
  search.seen.add(keyOf(reached));
  const isKnownRoute =
    keyOf(onto) === keyOf(replay.from) && keyOf(reached) === keyOf(replay.to) && onto.path === path;
  if (isKnownRoute) return [];

  const basis = { kind: 'replay', ...summarize(replay.route()), replayOf: replay.to } as const;
  if (onto.path === path) return [{ path, from: onto.version, to: version, ...basis }];
  return [
    { path, from: absent, to: version, renamedFrom: onto, ...basis },
    { path: onto.path, from: onto.version, to: absent, ...basis, replayOf: undefined },
  ];
}
