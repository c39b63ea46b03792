import { type CommitNode, listCommits } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { readHead } from '../../git/head.js';
import { fetchUrls, isLocalClone } from '../../git/remotes.js';
import { fields } from '../../git/run.js';
import { digest } from '../../platform/digest.js';
import { isInstalled, readBaseline } from '../../state/installation.js';
import type { Session } from '../session.js';

const mostElsewhere = 20_000;
const noneOutside = 'none-outside';

/** Which commits need no review here: those on a remote, and those from before the first `init`. */
export class Trust {
  /** The caller named what to trust, so what earlier sessions trusted counts for nothing. */
  readonly isFixed: boolean;
  private loading: Promise<string[]> | undefined;
  private readonly added: string[] = [];
  private readonly elsewhere = new Map<string, Promise<CommitNode[]>>();

  constructor(
    private readonly session: Pick<Session, 'git' | 'layout' | 'cache'>,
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

  /** The trusted commits that are not in the history that `upstream` leads, the newest first. */
  outside(upstream: readonly string[]): Promise<CommitNode[]> {
    // `verify` judges a range net, so its base may hold commits whose changes nobody was ever shown.
    if (this.isFixed) return Promise.resolve([]);
    const commits = this.elsewhere.get(upstream.join()) ?? this.listOutside(upstream);
    this.elsewhere.set(upstream.join(), commits);
    return commits;
  }

  private async listOutside(upstream: readonly string[]): Promise<CommitNode[]> {
    const { git, cache } = this.session;
    const tips = await this.tips();
    // Where there is one line of work, the answer is always none, and is not worth a process each time.
    const state = digest(JSON.stringify([tips, upstream]));
    if (cache.readText(noneOutside) === state) return [];
    const commits = await listCommits(git, tips, upstream, [`--max-count=${mostElsewhere}`]);
    if (commits.length === 0) cache.writeText(noneOutside, state);
    return commits;
  }

  private async load(): Promise<string[]> {
    const { git, layout } = this.session;
    const remoteTips = await publishedTips(git);
    const baseline = readBaseline(layout);
    if (baseline || git.repo.remoteTips.all.length > 0 || isInstalled(layout))
      return [...remoteTips, ...(baseline ?? [])];
    // Before any `init`, and with no remote to measure by, show what `init` would make of it.
    const head = await readHead(git);
    return head ? [head] : [];
  }
}

/** The remote-tracking branches, less those of clones on this disk, such as an agent's sandbox. `origin` always counts. */
async function publishedTips(git: Git): Promise<string[]> {
  const { all, ofOrigin } = git.repo.remoteTips;
  if (all.length === ofOrigin.length) return all;
  const clones = [...(await fetchUrls(git))].filter(
    ([name, url]) => name !== 'origin' && isLocalClone(url, git.repo.top),
  );
  if (clones.length === 0) return all;
  const others = await git.run(['rev-parse', ...clones.map(([name]) => `--exclude=${name}/*`), '--remotes']);
  return fields(others.stdout, '\n');
}
