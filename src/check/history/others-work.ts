import type { GitPath } from '../../gate/change.js';
import type { CommitNode } from '../../git/commits.js';
import { boundaryOf, listCommits, withTrees } from '../../git/commits.js';
import type { DiffOptions, TreeChange } from '../../git/diff.js';
import { diffCommits } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import { isNotDownloaded } from '../../git/run.js';
import type { Cache } from '../../state/cache.js';

export const mostCommits = 20_000;
const mostForks = 16;
const cacheName = 'others-work';

/** A change that a trusted commit made to one of its parents. */
export interface OthersChange extends TreeChange {
  commit: CommitNode;
}

interface Known {
  count: number;
  forks: string[];
  changes: [GitPath, OthersChange[]][];
}

/**
 * The trusted commits that are not in some history. A large remote has thousands, so what they did to a file is
 * looked up once for as long as no trusted tip moves.
 */
export class OthersWork {
  private listing: Promise<CommitNode[]> | undefined;
  private known: Promise<Known> | undefined;
  private readonly key: string;

  constructor(
    private readonly git: Git,
    private readonly cache: Cache,
    private readonly tips: string[],
    private readonly upstream: readonly string[],
  ) {
    this.key = JSON.stringify([tips, upstream]);
  }

  /** The newest first. */
  commits(): Promise<CommitNode[]> {
    this.listing ??= listCommits(this.git, this.tips, this.upstream, [`--max-count=${mostCommits}`]);
    return this.listing;
  }

  /** How many there are, and some of the commits that they were built on. */
  outline(): Promise<Known> {
    this.known ??= this.load();
    return this.known;
  }

  /** Those that `changesTo` has come across. */
  async met(): Promise<Set<string>> {
    const { changes } = await this.outline();
    return new Set(changes.flatMap(([, made]) => made.map(({ commit }) => commit.oid)));
  }

  async changesTo(paths: GitPath[]): Promise<OthersChange[]> {
    const known = await this.outline();
    if (known.count === 0) return [];
    const byPath = new Map(known.changes);
    const missing = new Map(
      paths.filter((path) => !byPath.has(path)).map((path) => [path, [] as OthersChange[]]),
    );
    if (missing.size > 0) {
      const { found, isWhole } = await this.search([...missing.keys()]);
      for (const change of found) missing.get(change.path)?.push(change);
      known.changes.push(...missing);
      if (isWhole) this.cache.write(cacheName, this.key, known);
    }
    return paths.flatMap((path) => byPath.get(path) ?? missing.get(path) ?? []);
  }

  private async load(): Promise<Known> {
    if (this.tips.every((tip) => this.upstream.includes(tip))) return { count: 0, forks: [], changes: [] };
    const cached = this.cache.read<Known>(cacheName, this.key);
    if (cached) return cached;
    const commits = await this.commits();
    const known = { count: commits.length, forks: boundaryOf(commits).slice(0, mostForks), changes: [] };
    this.cache.write(cacheName, this.key, known);
    return known;
  }

  private async search(paths: GitPath[]): Promise<{ found: OthersChange[]; isWhole: boolean }> {
    const pairs = (await this.commits()).flatMap(({ oid, parents }) =>
      parents.length === 0 ? [{ oid, parents }] : parents.map((parent) => ({ oid, parents: [parent] })),
    );
    try {
      return { found: await changesBy(this.git, pairs, { paths }), isWhole: true };
    } catch (error) {
      if (!isNotDownloaded(error)) throw error;
      // A treeless clone has the trees of the commits that it has worked with, and those are the ones that matter.
      const idsOf = ({ oid, parents }: CommitNode): string[] => [oid, ...parents];
      const whole = await withTrees(this.git, pairs.flatMap(idsOf));
      const readable = pairs.filter((pair) => idsOf(pair).every((oid) => whole.has(oid)));
      return { found: await changesBy(this.git, readable, { paths }), isWhole: false };
    }
  }
}

export async function changesBy(
  git: Git,
  commits: CommitNode[],
  options: DiffOptions,
): Promise<OthersChange[]> {
  const diffs = await diffCommits(git, commits, options);
  return commits.flatMap((commit, index) => (diffs[index] ?? []).map((change) => ({ ...change, commit })));
}
