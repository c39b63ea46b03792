import { changesOn } from '../../check/changes.js';
import { type Footing, settledVersion } from '../../check/footing.js';
import type { Session } from '../../check/session.js';
import { type Weighed, weigh } from '../../check/weigh.js';
import { absent, type Change, type FileVersion } from '../../gate/change.js';
import { netOf } from '../../gate/debt.js';
import { type CommitNode, listCommits, treeOf } from '../../git/commits.js';
import { diffCommits } from '../../git/diff.js';
import { versionAt } from '../../git/trees.js';
import type { Entry } from '../format/receipt.js';
import { reviewedRoute, toEntry } from './reviewed-route.js';

const mostPublicCommits = 1000;

/** What is pushed. */
export interface Pushed {
  /** Children first, so the tip leads. */
  commits: CommitNode[];
  /** Commits that the remote has already. */
  held: string[];
}

/** An entry for each change that something covered: each commit's own, and the net change over any debt. */
export async function entriesFor(session: Session, { commits, held }: Pushed): Promise<Entry[]> {
  const { git, history } = session;
  await history.walkTo(commits.slice(0, 1).map(({ oid }) => oid));
  const ordinary = commits.filter(({ parents }) => parents.length < 2);
  const diffs = new Map(
    (await diffCommits(git, ordinary)).map((changes, index) => [ordinary[index], changes]),
  );
  const entries: Entry[] = [];
  for (const commit of commits) {
    const footing = await history.footing(commit.parents);
    const own = diffs.get(commit) ?? (await changesOn(git, footing, await treeOf(git, commit.oid)));
    const nets = own
      .filter(({ path }) => footing.debt.has(path))
      .map((change) => netOf(change, footing.debt));
    // As in the push itself, debt gets its close look at the tip.
    const isTip = commit === commits[0];
    const changes = [...own, ...nets, ...(isTip ? footing.debt.values() : [])];
    const weighed = await weigh(session, footing, changes, {
      lookCloser: (change) => isTip || !nets.includes(change),
    });
    for (const one of weighed) {
      const entry = await entryFor(session, footing, one);
      if (entry) entries.push(entry);
      if (!entry || entry.by === 'trusted') {
        entries.push(...(await ownPart(session, footing, one.change, held)));
      }
    }
  }
  return entries;
}

async function entryFor(session: Session, footing: Footing, weighed: Weighed): Promise<Entry | undefined> {
  const { change, verdict } = weighed;
  // An exempt change may have been reviewed too, and BASE may not exempt it.
  const route = reviewedRoute(session, change, footing.policy.rules);
  if (route) {
    const origin = change.before === absent ? route.steps[0]?.renamedFrom : undefined;
    const isPushed = origin && (await isInParents(session, footing, origin));
    return { ...toEntry(change, route), renamedFrom: isPushed ? origin : undefined };
  }
  const { path, before, after } = change;
  if (verdict.state === 'exempt') return { path, before, after, by: 'exempt' };
  // Others' work, or the policy as `init` stored it.
  const isTrusted = verdict.state === 'covered' && verdict.route?.length !== 0;
  return isTrusted ? { path, before, after, by: 'trusted' } : undefined;
}

async function isInParents({ git }: Session, footing: Footing, file: FileVersion): Promise<boolean> {
  const versions = [versionAt(git, footing.tree, file.path), settledVersion(git, footing, file.path)];
  return (await Promise.all(versions)).includes(file.version);
}

/** Where reviewed work was squashed into somebody else's commit: the part since the version that they pushed. */
async function ownPart(session: Session, footing: Footing, change: Change, held: string[]): Promise<Entry[]> {
  const { git, dossier } = session;
  const { path } = change;
  if (dossier.evidenceFor([change]).facts.size < 2) return [];
  const others = await listCommits(git, held, footing.parents, [`--max-count=${mostPublicCommits}`]);
  const pairs = others.map(({ oid, parents }) => ({ oid, parents: parents.slice(0, 1) }));
  const pushed = (await diffCommits(git, pairs, { paths: [path] }))
    .flat()
    .filter((other) => other.path === path);
  return pushed.flatMap(({ after: before }) => {
    const part = { path, before, after: change.after };
    const route = reviewedRoute(session, part, footing.policy.rules);
    return route ? toEntry(part, route) : [];
  });
}
