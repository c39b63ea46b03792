import type { Change } from '../gate/change.js';
import { netOf, toDebt } from '../gate/debt.js';
import { isSatisfied } from '../gate/verdict.js';
import { boundaryOf, type CommitNode, listCommits, treeOf } from '../git/commits.js';
import { diffCommits } from '../git/diff.js';
import { changesOn } from './changes.js';
import { type Footing, footingOn, type Standing } from './footing.js';
import type { Session } from './session.js';
import { StandingCache } from './standing-cache.js';
import { weigh } from './weigh.js';

/** Derives debt, by judging each untrusted commit on top of its parents. */
export class History {
  private readonly standings = new Map<string, Standing>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly session: Session) {}

  /** What a commit on these parents starts from. Some of its debt may have been settled since. */
  async footing(parents: string[]): Promise<Footing> {
    await this.walkTo(parents);
    return this.footingOn(parents);
  }

  /** Judges every untrusted commit that these reach, unless the cache knows the outcome. */
  walkTo(tips: string[], { cached = !this.session.trust.isFixed } = {}): Promise<void> {
    // One walk at a time, so that each builds on the last.
    const walked = this.queue.then(() => this.walk(tips, cached));
    this.queue = walked.catch(() => {});
    return walked;
  }

  private async walk(tips: string[], cached: boolean): Promise<void> {
    if (tips.every((oid) => this.standings.has(oid))) return;
    const { git, trust, cache } = this.session;
    const trusted = await trust.tips();
    const saved = new StandingCache(cache, trusted);
    if (cached) {
      for (const [oid, standing] of saved.entries) {
        this.standings.set(oid, standing);
      }
    }
    const wanted = tips.filter((oid) => !this.standings.has(oid));
    if (wanted.length === 0) return;

    const known = [...new Set([...trusted, ...(cached ? saved.entries.keys() : [])])];
    let commits = await listCommits(git, wanted, known);
    // The walk may have stopped behind a cached commit, at one that is neither cached nor trusted.
    const listed = new Set(commits.map(({ oid }) => oid));
    const edge = [...wanted, ...boundaryOf(commits)].filter(
      (oid) => !this.standings.has(oid) && !listed.has(oid),
    );
    if (
      known.length > trusted.length &&
      (await listCommits(git, edge, trusted, ['--max-count=1'])).length > 0
    ) {
      commits = await listCommits(git, wanted, trusted);
    }
    await this.fold(commits.filter(({ oid }) => !this.standings.has(oid)).reverse());
    // The cache is the clone's own view.
    if (trust.isFixed) return;
    // An amend starts from the parent, so the last few are worth keeping.
    saved.save(
      [...tips, ...commits.slice(0, 3).map(({ oid }) => oid)].map((oid) => [oid, this.standingOf(oid)]),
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
      const footing = await this.footingOn(commit.parents);
      const changes = diffs.get(commit) ?? (await changesOn(git, footing, await treeOf(git, commit.oid)));
      this.standings.set(commit.oid, await this.advance(footing, changes));
    }
  }

  private async advance(footing: Footing, changes: Change[]): Promise<Standing> {
    const weighed = await weigh(
      this.session,
      footing,
      changes.map((change) => netOf(change, footing.debt)),
      {
        // Debt is judged net, so a path that is owed already gets its close look at the tip.
        lookCloser: ({ path }) => !footing.debt.has(path),
      },
    );
    const debt = new Map(footing.debt);
    for (const { change, verdict } of weighed) {
      if (isSatisfied(verdict)) debt.delete(change.path);
      else debt.set(change.path, change);
    }
    return { debt, upstream: footing.upstream, merged: footing.merged && debt.size > 0 };
  }

  private footingOn(parents: string[]): Promise<Footing> {
    return footingOn(
      this.session,
      parents,
      parents.map((oid) => this.standingOf(oid)),
    );
  }

  /** After a walk, a commit that has no standing yet is a trusted one. */
  private standingOf(oid: string): Standing {
    return this.standings.get(oid) ?? { debt: toDebt([]), upstream: [oid] };
  }
}
