import { formerNames } from '../../check/replay/former-names.js';
import { deriveReplays } from '../../check/replay/replays.js';
import type { Session } from '../../check/session.js';
import type { Work } from '../../check/work.js';
import { type Shortfall, shortfallOf } from '../../gate/approvals.js';
import type { Change } from '../../gate/change.js';
import { Debt } from '../../gate/debt.js';
import { demandsOn, type Quorum } from '../../gate/path-rules.js';
import type { People } from '../../gate/people.js';
import { needsPerson, type Rules } from '../../gate/policy.js';
import type { Step } from '../../gate/record.js';
import type { Git } from '../../git/git.js';
import { type CoveredEntry, toStep } from '../format/receipt.js';
import type { Accepted, Collection } from './collection.js';
import { recoverBlobs } from './rewritten.js';

export interface Unapproved {
  change: Change;
  shortfalls: Shortfall[];
}

/** The changes that too few people have approved. `session` has no records, and `clone` is the repository. */
export async function findUnapproved(
  session: Session,
  clone: Git,
  work: Work,
  { collection, people }: { collection: Collection; people: People },
): Promise<Unapproved[]> {
  const { loader } = session;
  const { base, changes: all } = work;
  const { rules } = base.policy;
  let changes = all;
  for (;;) {
    const signed = collection.accepted.map((one) => ({
      person: people.idOf(one.signer),
      entries: approvalsIn(one, rules),
    }));
    const signers = [...new Set(signed.flatMap(({ person, entries }) => (entries.length > 0 ? person : [])))];
    const judge = (): Unapproved[] => {
      const evidence = loader.evidenceFor(changes);
      const unapproved = changes.flatMap((change) => {
        const shortfalls = quorumsOn(change, rules, people).flatMap((quorum) => {
          const able = signers.filter((person) => people.mayApprove(person, quorum));
          return shortfallOf(change, evidence, quorum, able) ?? [];
        });
        return shortfalls.length > 0 ? { change, shortfalls } : [];
      });
      changes = unapproved.map(({ change }) => change);
      return unapproved;
    };
    loader.addDerived(signed.flatMap(({ person, entries }) => entries.map((entry) => stepBy(person, entry))));
    let unapproved = judge();

    if (unapproved.length > 0 && signers.length > 0 && rules.match !== 'exact') {
      const entries = signed.flatMap((one) => one.entries);
      await recoverBlobs(session, clone, { debt: new Debt(all), changes, entries, renames: [] });
      // Each person's approval is replayed by itself, as each named reviewer's review is.
      const byPath = [{ paths: ['**'], reviewers: signers }];
      const apart = { ...base, policy: { ...base.policy, rules: { ...rules, byPath } } };
      const names = await formerNames(session, base, changes);
      loader.addDerived(await deriveReplays(session, apart, { open: changes, all, names }));
      unapproved = judge();
    }
    const paths = changes.map(({ path }) => path);
    if (paths.length === 0 || !(await collection.addMoreAbout(paths, changes))) return unapproved;
  }
}

/** In format 1, a person may have seen only what followed a model's review. */
function approvalsIn({ receipt, entries }: Accepted, { match }: Rules): CoveredEntry[] {
  if (receipt.format === 1) return [];
  return entries.filter(
    ({ by, proofs, replayed }) => by === 'person' && !proofs && !(replayed && match === 'exact'),
  );
}

function stepBy(person: string, entry: CoveredEntry): Step {
  return { ...toStep(entry), kind: 'review', coveredBy: [person] };
}

/** If a rule on the policy's own files cannot be met, all who are left may mend it. */
function quorumsOn(change: Change, rules: Rules, people: People): Quorum[] {
  const { quorums } = demandsOn([change], rules);
  if (!needsPerson(change.path, { ...rules, isAboutApprovals: false })) return quorums;
  return quorums.map((quorum) => {
    const mendable = people.countFor(quorum) > 0 ? quorum : { approvals: quorum.approvals };
    return { ...mendable, approvals: Math.max(1, Math.min(quorum.approvals, people.countFor(mendable))) };
  });
}
