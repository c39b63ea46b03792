import { type Place, type Session, withSession } from '../check/session.js';
import { listCommits, mergeBase } from '../git/commits.js';
import { readHead } from '../git/head.js';
import { toGateError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';
import { defaultBranch } from './default-branch.js';
import { keepReceipts } from './keep.js';
import { Listings } from './listings.js';
import { type Demand, receiptDemand } from './publish/demand.js';
import { remoteNames } from './remotes.js';
import { requireTerms } from './terms.js';
import { judgeRange } from './verify/judge-range.js';
import { remoteSources } from './verify/sources.js';

/** The commits that `head` reaches and `base` does not. They may have been merged, squashed or rebased. */
export interface Wanted extends Place {
  /** Commit ids. By default, the base is the remote's default branch. */
  base?: string[];
  head: string;
}

/** Says where a branch starts. */
export type ForkFinder = (
  session: Session,
  head: string,
  branch: string | null,
) => Promise<string | undefined>;

export interface Imported {
  /** Where the work starts, if any receipt was found for it. */
  fork?: string;
  /** Says that receipts may be missing. Being offline stops nothing. */
  warnings: string[];
}

/**
 * Fetches the receipts that `verify` would read for some commits, and keeps the valid ones as local
 * records. It does nothing in a project that has not opted in. No hook may call it.
 */
export function importReceipts({ base, head, ...place }: Wanted): Promise<Imported> {
  return whereAsked(place, head, (session, demand) => bringIn(session, demand, { base, head }));
}

/** The same for what has been pushed of the current branch. Work that never was costs no call to the remote. */
export function importBranch(place: Place, findFork: ForkFinder): Promise<Imported> {
  return whereAsked(place, undefined, async (session, demand, head) => {
    const { git, history } = session;
    const branch = (await git.run(['branch', '--show-current'])).stdout.toString().trim() || null;
    // A clone of one branch knows no other.
    const fork = demand.trunk && (await findFork(session, head, branch));
    // The remote's version of the branch comes first: it may have been amended here since.
    const tracked = branch && (await git.info(`refs/remotes/origin/${branch}`))?.oid;
    const pushed = [...(tracked ? [tracked] : []), ...(await history.baseOf([head])).upstream];
    const base = fork ? [fork] : undefined;
    const [tip] = await listCommits(git, pushed, base ?? [], ['--max-count=1']);
    return tip && bringIn(session, demand, { base, head: tip.oid });
  });
}

async function whereAsked(
  { cwd, env }: Place,
  commit: string | undefined,
  work: (session: Session, demand: Demand, head: string) => Promise<string | undefined>,
): Promise<Imported> {
  return withSession({ cwd, env, network: true }, async (session) => {
    const head = commit ?? (await readHead(session.git));
    const demand = head && (await receiptDemand(session, 'origin', [head]));
    if (!demand) return { warnings: [] };
    try {
      return { fork: await work(session, demand, head), warnings: [] };
    } catch (error) {
      const [cause] = toGateError(error).message.split('\n');
      return {
        warnings: [`Reviews and findings from other clones may be missing. ${printable(cause ?? '')}`],
      };
    }
  });
}

async function bringIn(
  session: Session,
  demand: Demand,
  { base, head }: Wanted,
): Promise<string | undefined> {
  const { git } = session;
  const names = await remoteNames(git);
  const remotes = [...new Set([demand.trunk?.remote ?? 'origin', 'origin'])].filter((name) =>
    names.includes(name),
  );
  const [home = names[0]] = remotes;
  if (!home) return undefined;
  const listings = new Listings(git, { impatient: true });
  const sources = await remoteSources(listings, [...new Set([home, ...remotes])]);
  if (sources.every(({ refs }) => refs.length === 0)) return undefined;
  const trunk = await defaultBranch(listings, home);
  const terms = trunk.terms ?? (await requireTerms(git, demand.commit, demand.commit.slice(0, 12)));
  const trusted = base ?? [trunk.tip];
  const judgement = await judgeRange(git, { terms, trusted, head, sources: () => Promise.resolve(sources) });
  await keepReceipts(session, judgement);
  return judgement.accepted.length > 0 && trusted.length > 0 ? mergeBase(git, [head, ...trusted]) : undefined;
}
