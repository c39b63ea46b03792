import { afterOf, type FileVersion, keyOf } from '../../gate/change.js';
import type { Act } from '../../messages/explanation.js';
import { type CoveredEntry, isCovered, type Receipt } from '../format/receipt.js';
import { mayHold } from '../format/ref-name.js';
import type { Collection } from '../verify/collection.js';

export interface Signatures {
  /** The people who have approved a change that arrives at one of the versions, each once. */
  approved: Act[];
  /** Receipts for those that count for nothing now, because their key is no longer listed. */
  revoked: Act[];
}

/** Who has signed for some versions of a file. A verdict stops at the first receipts that are enough. */
export async function signaturesOn(collection: Collection, versions: FileVersion[]): Promise<Signatures> {
  const keys = new Set(versions.map(keyOf));
  const isAbout = (entry: CoveredEntry): boolean => keys.has(keyOf(afterOf(entry)));
  const coveredIn = ({ changes }: Receipt): CoveredEntry[] => changes.filter(isCovered).filter(isAbout);
  await collection.fetch(mayHold(versions.map(({ path }) => path)));
  await collection.check(collection.claims().filter(({ receipt }) => coveredIn(receipt).length > 0));
  const approvals = collection.accepted.flatMap(({ signer, receipt, entries }) =>
    entries.filter((entry) => entry.by === 'person' && isAbout(entry)).map(actOf(signer, receipt)),
  );
  const revoked = collection.rejected.flatMap(({ former }) =>
    former ? coveredIn(former.receipt).map(actOf(former.signer, former.receipt)) : [],
  );
  return { approved: firstOfEach(approvals), revoked: firstOfEach(revoked) };
}

function actOf(signer: string, { time }: Receipt): (entry: CoveredEntry) => Act {
  return ({ by, reviewers }) => ({
    by: reviewers.join(', ') || undefined,
    isPerson: by === 'person',
    at: new Date(time).toISOString(),
    signer,
  });
}

function firstOfEach(acts: Act[]): Act[] {
  const sorted = acts.toSorted((a, b) => a.at.localeCompare(b.at));
  return sorted.filter((act) => sorted.find(({ signer }) => signer === act.signer) === act);
}
