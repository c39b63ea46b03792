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
import { requireTerms, type Terms } from './terms.js';
import { type Accepted, Collection } from './verify/collection.js';
import { ReceiptFetcher } from './verify/fetcher.js';
import { judgeRange } from './verify/judge-range.js';
import { receiptsOfRange } from './verify/overrides.js';
import { remoteSources, type Source } from './verify/sources.js';
import { Voucher } from './verify/vouch.js';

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
  /** The valid ones that bear on the work. */
  receipts?: Accepted[];
  /** Says that receipts may be missing. Being offline stops nothing. */
  warnings: string[];
}

type Brought = Omit<Imported, 'warnings'>;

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
    return tip ? bringIn(session, demand, { base, head: tip.oid }) : {};
  });
}

async function whereAsked(
  { cwd, env }: Place,
  commit: string | undefined,
  work: (session: Session, demand: Demand, head: string) => Promise<Brought>,
): Promise<Imported> {
  return withSession({ cwd, env, network: true }, async (session) => {
    const head = commit ?? (await readHead(session.git));
    const demand = head && (await receiptDemand(session, 'origin', [head]));
    if (!demand) return { warnings: [] };
    try {
      return { ...(await work(session, demand, head)), warnings: [] };
    } catch (error) {
      return { warnings: [missingReceipts(error)] };
    }
  });
}

export function missingReceipts(error: unknown): string {
  const [cause] = toGateError(error).message.split('\n');
  return `Reviews and findings from other clones may be missing. ${printable(cause ?? '')}`;
}

/** All of the project's receipts, for the caller to fetch and check. Nothing, if it has not opted in. */
export async function openArchive(
  session: Session,
  { impatient = true } = {},
): Promise<Collection | undefined> {
  const { git } = session;
  const head = await readHead(git);
  const demand = await receiptDemand(session, 'origin', head ? [head] : []);
  const home = demand && (await findHome(session, demand, impatient));
  return home && new Collection(new ReceiptFetcher(git, home.sources), new Voucher(git, home.terms));
}

async function bringIn(session: Session, demand: Demand, { base, head }: Wanted): Promise<Brought> {
  const { git } = session;
  const home = await findHome(session, demand, true);
  if (!home?.tip) return {};
  const { terms, tip, sources } = home;
  const trusted = base ?? [tip];
  const judgement = await judgeRange(git, { terms, trusted, head, sources: () => Promise.resolve(sources) });
  await keepReceipts(session, judgement);
  const hasFork = judgement.accepted.length > 0 && trusted.length > 0;
  return {
    fork: hasFork ? await mergeBase(git, [head, ...trusted]) : undefined,
    receipts: receiptsOfRange(judgement),
  };
}

/** Where the receipts are, and whose keys count. The default branch's `tip` is asked for only if there are any. */
async function findHome(
  { git }: Session,
  demand: Demand,
  impatient: boolean,
): Promise<{ sources: Source[]; terms: Terms; tip?: string } | undefined> {
  const names = await remoteNames(git);
  const remotes = [...new Set([demand.trunk?.remote ?? 'origin', 'origin'])].filter((name) =>
    names.includes(name),
  );
  const [home = names[0]] = remotes;
  if (!home) return undefined;
  const listings = new Listings(git, { impatient });
  const sources = await remoteSources(listings, [...new Set([home, ...remotes])]);
  const trunk = sources.some(({ refs }) => refs.length > 0) ? await defaultBranch(listings, home) : undefined;
  const terms = trunk?.terms ?? (await requireTerms(git, demand.commit, demand.commit.slice(0, 12)));
  return { sources, terms, tip: trunk?.tip };
}
