import { type CommitBase, changesOn, settledVersion } from '../../check/history/commit-base.js';
import { judgeChanges } from '../../check/judge-changes.js';
import type { Session } from '../../check/session.js';
import { absent, type Change, type FileVersion } from '../../gate/change.js';
import { netOf } from '../../gate/debt.js';
import type { Step } from '../../gate/record.js';
import type { JudgedChange } from '../../gate/verdict.js';
import { type CommitNode, listCommits, treeOf } from '../../git/commits.js';
import { diffCommits } from '../../git/diff.js';
import { versionAt } from '../../git/trees.js';
import { mapLimited } from '../../platform/map-limited.js';
import type { Entry } from '../format/receipt.js';
import type { Subject } from './findings.js';
import { reviewedRoutes, toEntry } from './reviewed-route.js';

const mostPublicCommits = 1000;

/** What is pushed. */
export interface Pushed {
  /** Children first, so the tip leads. */
  commits: CommitNode[];
  /** Commits that the remote has already. */
  held: string[];
}

export interface Drafted {
  entries: Entry[];
  /** The changes whose findings are to be stated, whether anything covers them or not. */
  subjects: Subject[];
}

/** An entry for each change that something covered: each commit's own, and the net change over any debt. */
export async function entriesFor(session: Session, { commits, held }: Pushed): Promise<Drafted> {
  const { git, history } = session;
  await history.walkTo(commits.slice(0, 1).map(({ oid }) => oid));
  const ordinary = commits.filter(({ parents }) => parents.length < 2);
  const diffs = new Map(
    (await diffCommits(git, ordinary)).map((changes, index) => [ordinary[index], changes]),
  );
  const entries: Entry[] = [];
  const subjects: Subject[] = [];
  for (const commit of commits) {
    const base = await history.baseOf(commit.parents);
    const own = diffs.get(commit) ?? (await changesOn(git, base, await treeOf(git, commit.oid)));
    const nets = own.filter(({ path }) => base.debt.get(path)).map((change) => netOf(change, base.debt));
    // As in the push itself, debt gets its close look at the tip.
    const isTip = commit === commits[0];
    const changes = [...own, ...nets, ...(isTip ? base.debt.changes() : [])];
    const judged = await judgeChanges(session, base, changes, {
      lookCloser: (change) => isTip || !nets.includes(change),
    });
    for (const one of judged) {
      subjects.push(one.change);
      const stated = await entriesOn(session, base, one);
      entries.push(...stated);
      if (stated.every(({ by }) => by === 'trusted')) {
        entries.push(...(await ownPart(session, base, one.change, held)));
      }
    }
  }
  return { entries, subjects };
}

async function entriesOn(session: Session, base: CommitBase, judged: JudgedChange): Promise<Entry[]> {
  const { change, verdict } = judged;
  // An exempt change may have been reviewed too, and BASE may not exempt it.
  const entries: Entry[] = [];
  for (const { route } of await reviewedRoutes(session, base, change)) {
    const origin = await pushedOrigin(session, base, route);
    if (origin) entries.push({ ...toEntry(change, route), ...origin });
  }
  if (entries.length > 0) return entries;
  const { path, before, after } = change;
  if (verdict.state === 'exempt') return [{ path, before, after, by: 'exempt' }];
  // Others' work, or the policy as `init` stored it.
  const isTrusted = verdict.state === 'covered' && verdict.route?.length !== 0;
  return isTrusted ? [{ path, before, after, by: 'trusted' }] : [];
}

/**
 * What a route that begins with a rename stands on, as a version that is pushed. `verify` asks whether that is
 * covered. There is no answer if this clone's own reviews do not lead from one.
 */
async function pushedOrigin(
  session: Session,
  base: CommitBase,
  [first]: Step[],
  following: Step[] = [],
): Promise<{ renamedFrom?: FileVersion } | undefined> {
  const origin = first?.from === absent ? first.renamedFrom : undefined;
  if (!first || !origin) return {};
  const { path, version: after } = origin;
  const before = await versionAt(session.git, base.tree, path);
  if (after === before || after === (await settledVersion(session.git, base, path)))
    return { renamedFrom: origin };
  // A file may have been renamed back and forth.
  const renames = [...following, first];
  const [{ route } = {}] = await reviewedRoutes(session, base, { path, before, after }, renames);
  if (!route) return undefined;
  return before === absent
    ? pushedOrigin(session, base, route, renames)
    : { renamedFrom: { path, version: before } };
}

/** Where reviewed work was squashed into somebody else's commit: the part since the version that they pushed. */
async function ownPart(session: Session, base: CommitBase, change: Change, held: string[]): Promise<Entry[]> {
  const { git, loader } = session;
  const { path } = change;
  if (loader.evidenceFor([change]).facts.size < 2) return [];
  const others = await listCommits(git, held, base.parents, [`--max-count=${mostPublicCommits}`]);
  const pairs = others.map(({ oid, parents }) => ({ oid, parents: parents.slice(0, 1) }));
  const pushed = (await diffCommits(git, pairs, { paths: [path] }))
    .flat()
    .filter((other) => other.path === path);
  const parts = await mapLimited(pushed, async ({ after: before }) => {
    const part = { path, before, after: change.after };
    return (await reviewedRoutes(session, base, part)).map(({ route }) => toEntry(part, route));
  });
  return parts.flat();
}
