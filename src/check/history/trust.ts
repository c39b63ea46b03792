import type { Git } from '../../git/git.js';
import { readHead } from '../../git/head.js';
import { asInFetchHead, fetchUrls, isLocalClone, lastFetched } from '../../git/remotes.js';
import { fields } from '../../git/run.js';
import type { Cache } from '../../state/cache.js';
import { fetchedBranches, isInstalled, noteFetched, readBaseline } from '../../state/installation.js';
import type { StateLayout } from '../../state/layout.js';
import { OthersWork } from './others-work.js';

/** Which commits need no review here: those on a remote, and those from before the first `init`. */
export class Trust {
  /** The caller named what to trust, so what earlier sessions trusted counts for nothing. */
  readonly isFixed: boolean;
  private loading: Promise<string[]> | undefined;
  private readonly added: string[] = [];
  private readonly elsewhere = new Map<string, OthersWork>();

  constructor(
    private readonly session: { git: Git; layout: StateLayout; cache: Cache },
    fixed?: string[],
  ) {
    this.isFixed = fixed !== undefined;
    if (fixed) this.loading = Promise.resolve(fixed);
  }

  async tips(): Promise<string[]> {
    this.loading ??= this.load();
    return [...new Set([...(await this.loading), ...this.added])];
  }

  /** Also trusts what a remote has just said that it holds. Call it before anything is judged. */
  add(commits: string[]): void {
    this.added.push(...commits);
  }

  /** The trusted commits that are not in the history that `upstream` leads. */
  async outside(upstream: readonly string[]): Promise<OthersWork> {
    const { git, cache } = this.session;
    // `verify` judges a range net, so its base may hold commits whose changes nobody was ever shown.
    const tips = this.isFixed ? [] : await this.tips();
    const work = this.elsewhere.get(upstream.join()) ?? new OthersWork(git, cache, tips, upstream);
    this.elsewhere.set(upstream.join(), work);
    return work;
  }

  private async load(): Promise<string[]> {
    const { git, layout } = this.session;
    const remoteTips = [...(await publishedTips(git)), ...(await fetchedByName(git, layout))];
    const baseline = readBaseline(layout);
    if (baseline || git.repo.remoteTips.all.length > 0 || isInstalled(layout))
      return [...remoteTips, ...(baseline ?? [])];
    // Before any `init`, and with no remote to measure by, show what `init` would make of it.
    const head = await readHead(git);
    return head ? [head] : [];
  }
}

/** The remote-tracking branches, less those of clones on this disk, such as an agent's sandbox. */
async function publishedTips(git: Git): Promise<string[]> {
  const { all, ofOrigin } = git.repo.remoteTips;
  if (all.length === ofOrigin.length) return all;
  const clones = [...(await fetchUrls(git))].filter((remote) => !publishes(git, remote));
  if (clones.length === 0) return all;
  const others = await git.run(['rev-parse', ...clones.map(([name]) => `--exclude=${name}/*`), '--remotes']);
  return fields(others.stdout, '\n');
}

/** The clone's own origin counts, wherever it is. */
function publishes({ repo }: Git, [name, url]: [string, string]): boolean {
  return name === 'origin' || !isLocalClone(url, repo.top);
}

/**
 * A single-branch clone makes no remote-tracking ref for a branch that is fetched by name. It is as public as any
 * other. Only FETCH_HEAD says so, until the next fetch, so it is noted.
 */
async function fetchedByName(git: Git, layout: StateLayout): Promise<string[]> {
  const noted = fetchedBranches(layout);
  const tips = new Set([...git.repo.remoteTips.all, ...noted.values()]);
  const fresh = lastFetched(git.repo).filter(({ oid }) => !tips.has(oid));
  const tracked = await Promise.all(fresh.map(({ branch }) => git.info(`refs/remotes/origin/${branch}`)));
  const untracked = fresh.filter((_, index) => !tracked[index]);
  const remotes =
    untracked.length > 0 ? [...(await fetchUrls(git))].filter((remote) => publishes(git, remote)) : [];
  for (const { oid, branch, url } of untracked) {
    const [name] = remotes.find((remote) => asInFetchHead(remote[1]) === url) ?? [];
    if (name !== undefined) noteFetched(layout, noted, `${name}/${branch}`, oid);
  }
  return [...noted.values()];
}
