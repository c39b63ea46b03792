import { type CommitNode, listCommits } from '../git/commits.js';
import type { Git } from '../git/git.js';
import { readHead } from '../git/head.js';
import { fields } from '../git/run.js';
import { isInstalled, readBaseline } from '../state/installation.js';
import type { StateLayout } from '../state/layout.js';

const mostElsewhere = 20_000;

/** Which commits need no review here: those on a remote, and those from before the first `init`. */
export class Trust {
  /** The caller named what to trust, so what earlier sessions trusted counts for nothing. */
  readonly isFixed: boolean;
  private loading: Promise<string[]> | undefined;
  private readonly added: string[] = [];
  private readonly elsewhere = new Map<string, Promise<CommitNode[]>>();

  constructor(
    private readonly git: Git,
    private readonly layout: StateLayout,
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
    const commits =
      this.elsewhere.get(upstream.join()) ??
      this.tips().then((tips) => listCommits(this.git, tips, upstream, [`--max-count=${mostElsewhere}`]));
    this.elsewhere.set(upstream.join(), commits);
    return commits;
  }

  private async load(): Promise<string[]> {
    const remotes = fields((await this.git.run(['rev-parse', '--remotes'])).stdout, '\n');
    const baseline = readBaseline(this.layout);
    if (baseline || remotes.length > 0 || isInstalled(this.layout)) return [...remotes, ...(baseline ?? [])];
    // Before any `init`, and with no remote to measure by, show what `init` would make of it.
    const head = await readHead(this.git);
    return head ? [head] : [];
  }
}
