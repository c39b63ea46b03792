import type { Change } from '../../gate/change.js';
import { netOf, toDebt } from '../../gate/debt.js';
import { isSatisfied } from '../../gate/verdict.js';
import { boundaryOf, type CommitNode, listCommits, treeOf } from '../../git/commits.js';
import { diffCommits } from '../../git/diff.js';
import { changesOn } from '../changes.js';
import { judgeChanges } from '../judge-changes.js';
import type { Session } from '../session.js';
import { baseOn, type CommitBase, type HistoryState } from './commit-base.js';
import { HistoryCache } from './history-cache.js';

/** Derives debt, by judging each untrusted commit on top of its parents. */
export class History {
  private readonly states = new Map<string, HistoryState>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly session: Session) {}

  /** What a commit on these parents starts from. Some of its debt may have been settled since. */
  async baseOf(parents: string[]): Promise<CommitBase> {
    await this.walkTo(parents);
    return this.baseOn(parents);
  }

  /** Judges every untrusted commit that these reach, unless the cache knows the outcome. */
  walkTo(tips: string[], { cached = !this.session.trust.isFixed } = {}): Promise<void> {
    // One walk at a time, so that each builds on the last.
    const walked = this.queue.then(() => this.walk(tips, cached));
    this.queue = walked.catch(() => {});
    return walked;
  }

  private async walk(tips: string[], cached: boolean): Promise<void> {
    if (tips.every((oid) => this.states.has(oid))) return;
    const { git, trust, cache } = this.session;
    const trusted = await trust.tips();
    const saved = new HistoryCache(cache, trusted);
    if (cached) {
      for (const [oid, state] of saved.entries) {
        this.states.set(oid, state);
      }
    }
    const wanted = tips.filter((oid) => !this.states.has(oid));
    if (wanted.length === 0) return;

    const known = [...new Set([...trusted, ...(cached ? saved.entries.keys() : [])])];
    let commits = await listCommits(git, wanted, known);
    // The walk may have stopped behind a cached commit, at one that is neither cached nor trusted.
    const listed = new Set(commits.map(({ oid }) => oid));
    const edge = [...wanted, ...boundaryOf(commits)].filter(
      (oid) => !this.states.has(oid) && !listed.has(oid),
    );
    if (
      known.length > trusted.length &&
      (await listCommits(git, edge, trusted, ['--max-count=1'])).length > 0
    ) {
      commits = await listCommits(git, wanted, trusted);
    }
    await this.fold(commits.filter(({ oid }) => !this.states.has(oid)).reverse());
    // The cache is the clone's own view.
    if (trust.isFixed) return;
    // An amend starts from the parent, so the last few are worth keeping.
    saved.save(
      [...tips, ...commits.slice(0, 3).map(({ oid }) => oid)].map((oid) => [oid, this.stateOf(oid)]),
    );
  }

  /** Parents come first. */
  private async fold(commits: CommitNode[]): Promise<void> {
    const { git } = this.session;
    const ordinary = commits.filter(({ parents }) => parents.length < 2);
    const diffs = new Map(
      (await diffCommits(git, ordinary)).map((changes, index) => [ordinary[index], changes]),
    );
    for (const commit of commits) {
      const base = await this.baseOn(commit.parents);
      const changes = diffs.get(commit) ?? (await changesOn(git, base, await treeOf(git, commit.oid)));
      this.states.set(commit.oid, await this.advance(base, changes));
    }
  }

  private async advance(base: CommitBase, changes: Change[]): Promise<HistoryState> {
    const judged = await judgeChanges(
      this.session,
      base,
      changes.map((change) => netOf(change, base.debt)),
      {
        // Debt is judged net, so a path that is owed already gets its close look at the tip.
        lookCloser: ({ path }) => !base.debt.has(path),
      },
    );
    const debt = new Map(base.debt);
    for (const { change, verdict } of judged) {
      if (isSatisfied(verdict)) debt.delete(change.path);
      else debt.set(change.path, change);
    }
    return { debt, upstream: base.upstream, merged: base.merged && debt.size > 0 };
  }

  private baseOn(parents: string[]): Promise<CommitBase> {
    return baseOn(
      this.session,
      parents,
      parents.map((oid) => this.stateOf(oid)),
    );
  }

  /** After a walk, a commit that has no state yet is a trusted one. */
  private stateOf(oid: string): HistoryState {
    return this.states.get(oid) ?? { debt: toDebt([]), upstream: [oid] };
  }
}
