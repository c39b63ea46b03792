import type { Change } from '../../gate/change.js';
import { Debt, netOf } from '../../gate/debt.js';
import { policyPath } from '../../gate/policy.js';
import { isSatisfied } from '../../gate/verdict.js';
import { boundaryOf, type CommitNode, listCommits, mergeBases, treeOf } from '../../git/commits.js';
import { diffCommits } from '../../git/diff.js';
import { automaticMerge } from '../../git/merge.js';
import { judgeChanges } from '../judge-changes.js';
import type { Sources } from '../sources.js';
import type { CommitBase, HistoryState, Side } from './commit-base.js';
import { changesOn, debtInMerge, settledVersion, withoutExemptEdits } from './commit-base.js';
import { HistoryCache } from './history-cache.js';

/** Derives debt, by judging each untrusted commit on top of its parents. */
export class History {
  private readonly states = new Map<string, HistoryState>();
  private isCached = true;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly session: Sources) {}

  /** What a commit on these parents starts from. Some of its debt may have been settled since. */
  baseOf(parents: string[]): Promise<CommitBase> {
    return this.inTurn(async () => {
      await this.walk(parents);
      return this.baseOn(parents);
    });
  }

  /** Judges every untrusted commit that these reach, unless the cache knows the outcome. */
  walkTo(tips: string[], { cached = true } = {}): Promise<void> {
    this.isCached &&= cached;
    return this.inTurn(() => this.walk(tips));
  }

  /** One walk at a time, so that each builds on the last. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private async walk(tips: string[]): Promise<void> {
    if (tips.every((oid) => this.states.has(oid))) return;
    const { git, trust, cache, records } = this.session;
    const cached = this.isCached && !trust.isFixed;
    const trusted = await trust.tips();
    const saved = new HistoryCache(cache, records, trusted);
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
    // Before the records are read, so that one which comes meanwhile voids what is saved.
    if (cached && commits.length > 0) records.stamp();
    await this.fold(commits.filter(({ oid }) => !this.states.has(oid)).reverse());
    // The cache is the clone's own view.
    if (!cached) return;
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
    for (const run of straightRuns(commits)) {
      let looked: Set<Change> | undefined;
      for (const commit of run) {
        const base = await this.baseOn(commit.parents);
        const changes = diffs.get(commit) ?? (await changesOn(git, base, await treeOf(git, commit.oid)));
        looked ??= await this.lookAhead(
          base,
          run.length > 1 ? run.flatMap((one) => diffs.get(one) ?? []) : [],
        );
        this.states.set(commit.oid, await this.advance(base, changes, looked));
      }
    }
  }

  /** Asking git about many changes costs little more than about one, so each file's first is asked about together. */
  private async lookAhead(base: CommitBase, changes: Change[]): Promise<Set<Change>> {
    const firsts = [...new Map(changes.toReversed().map((change) => [change.path, change])).values()];
    const unowed = firsts.filter(({ path }) => !base.debt.get(path));
    await judgeChanges(this.session, base, unowed);
    return new Set(unowed);
  }

  private async advance(base: CommitBase, changes: Change[], looked: Set<Change>): Promise<HistoryState> {
    // Debt is judged net, so a path that is owed already gets its close look at the tip.
    const lookCloser = (change: Change): boolean => !looked.has(change) && !base.debt.get(change.path);
    const nets = changes.map((change) => netOf(change, base.debt));
    const judged = await judgeChanges(this.session, base, nets, { lookCloser });
    const hadDebt = base.hadDebt || judged.some(({ verdict }) => !isSatisfied(verdict));
    return { debt: hadDebt ? base.debt.after(judged) : base.debt, upstream: base.upstream, hadDebt };
  }

  private async baseOn(parents: string[]): Promise<CommitBase> {
    const { git, policies } = this.session;
    const states = parents.map((oid) => this.stateOf(oid));
    const [first = { debt: new Debt(), upstream: [], hadDebt: false }] = states;
    const tree = await treeOf(git, parents[0]);
    const policyVersion =
      policies.fixed ?? (await settledVersion(git, { tree, debt: first.debt }, policyPath));
    const policy = await policies.of(policyVersion);
    if (parents.length < 2) return { ...first, parents, policy, policyVersion, tree, conflicted: [] };

    const result = await automaticMerge(git, parents);
    const sides = parents.map((oid) => this.sideAt(oid));
    const isOwed = sides.some(({ debt }) => debt.size > 0);
    return {
      ...(await withoutExemptEdits(git, result, parents, policy.rules)),
      parents,
      policy,
      policyVersion,
      debt: isOwed ? await debtInMerge(git, result, sides, await this.forksOf(parents)) : new Debt(),
      upstream: [...new Set(states.flatMap(({ upstream }) => upstream))],
      hadDebt: states.some(({ hadDebt }) => hadDebt),
    };
  }

  /** An octopus has no one set of forks. Without them, more may seem owed, and never less. */
  private async forksOf(parents: string[]): Promise<Side[]> {
    const forks = parents.length === 2 ? await mergeBases(this.session.git, parents) : [];
    await this.walk(forks);
    return forks.map((oid) => this.sideAt(oid));
  }

  private sideAt(oid: string): Side {
    return { oid, debt: this.stateOf(oid).debt };
  }

  /** After a walk, a commit that has no state yet is a trusted one. */
  private stateOf(oid: string): HistoryState {
    return this.states.get(oid) ?? { debt: new Debt(), upstream: [oid], hadDebt: false };
  }
}

/** Splits commits, parents first, into runs in which each is the only parent of the next. A merge stands alone. */
function straightRuns(commits: CommitNode[]): CommitNode[][] {
  const runs: CommitNode[][] = [];
  commits.forEach((commit, index) => {
    const previous = commits[index - 1];
    if (previous && previous.parents.length < 2 && commit.parents.join() === previous.oid)
      runs.at(-1)?.push(commit);
    else runs.push([commit]);
  });
  return runs;
}
