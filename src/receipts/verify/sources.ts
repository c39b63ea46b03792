import type { Git } from '../../git/git.js';
import { terminated } from '../../git/run.js';
import { toGateError, unavailableError } from '../../platform/errors.js';
import { parseRefs, type ReceiptRef, receiptRefs } from '../format/ref-name.js';
import { type Listings, parseListing } from '../listings.js';
import { describeRemote, fetchById } from '../remotes.js';

/** Somewhere that receipts are kept. */
export interface Source {
  refs: ReceiptRef[];
  /** Why it could not be listed, if that is no reason to stop. */
  unreadable?: string;
  /** Makes these objects readable. */
  fetch: (oids: string[]) => Promise<void>;
}

// A receipt shares no history with anything, and one that git dislikes is for us to turn away.
const fetchSettings = ['fetch.negotiationAlgorithm=noop', 'fetch.fsckObjects=false', 'fetch.unpackLimit=1'];

/** Only the first has to answer. Another may be a private fork, which a job's token cannot read. */
export function remoteSources(listings: Listings, remotes: string[]): Promise<Source[]> {
  const skipped = (error: unknown): Source => ({
    refs: [],
    unreadable: toGateError(error).message,
    fetch: () => Promise.resolve(),
  });
  return Promise.all(
    remotes.map((remote, index) =>
      index === 0 ? remoteSource(listings, remote) : remoteSource(listings, remote).catch(skipped),
    ),
  );
}

async function remoteSource(listings: Listings, remote: string): Promise<Source> {
  const { git } = listings;
  const failure = (error: unknown): never => {
    throw unavailableError(
      `The receipts could not be fetched from ${describeRemote(remote)}: ${toGateError(error).message}`,
      'Check that this clone can fetch from there, or name another place with --remote.',
    );
  };
  return {
    refs: parseRefs(await listings.of(remote).catch(failure)),
    fetch: async (oids) => {
      const input = terminated(oids, '\n');
      await git
        .run([...fetchById, '--no-filter', '--', remote], { input, config: fetchSettings })
        .catch(failure);
    },
  };
}

/** The receipts in this very repository, and those that a push is about to add to it. */
export async function ownSource(git: Git, arriving: { oid: string; name: string }[]): Promise<Source> {
  const { stdout } = await git.run(['for-each-ref', '--format=%(objectname)%09%(refname)', receiptRefs]);
  const pushed = arriving.map(({ oid, name }): [string, string] => [name, oid]);
  return { refs: parseRefs([...parseListing(stdout.toString()), ...pushed]), fetch: () => Promise.resolve() };
}
