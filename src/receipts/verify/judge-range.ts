import fs from 'node:fs';
import path from 'node:path';
import { decidePush, decideWork } from '../../check/decide.js';
import type { CommitBase } from '../../check/history/commit-base.js';
import { type Session, withSession } from '../../check/session.js';
import type { Change } from '../../gate/change.js';
import type { FileStatus } from '../../gate/decision.js';
import type { Severity } from '../../gate/finding.js';
import type { RulesByPath } from '../../gate/path-rules.js';
import { asksForApprovals, strictestBlockOn } from '../../gate/path-rules.js';
import { idsThatBlock, toJudgeOnLanding } from '../../gate/receipts.js';
import type { Step } from '../../gate/record.js';
import { listCommits, mergeBase, treeOf } from '../../git/commits.js';
import { diffCommits, diffTrees } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import { automaticMerge } from '../../git/merge.js';
import { noteBases } from '../../state/bases.js';
import { stateLayout } from '../../state/layout.js';
import { newestFirst } from '../format/ref-name.js';
import { stepsOf, toRecorded, toRecords } from '../records.js';
import type { Terms } from '../terms.js';
import { workToApprove } from '../to-approve.js';
import type { Unapproved } from './approvals.js';
import { findUnapproved } from './approvals.js';
import { makeCleanRoom } from './clean-room.js';
import { type Accepted, Collection } from './collection.js';
import { ReceiptFetcher, type Rejected } from './fetcher.js';
import { FindingSearch } from './finding-search.js';
import type { Lockout } from './lockout.js';
import { type Rename, recentRenames, recoverBlobs, renamesBehind } from './rewritten.js';
import { isShallow, requireWholeRange, tooShallow } from './shallow.js';
import type { Source } from './sources.js';
import { foreign, Voucher } from './vouch.js';

export interface Question {
  terms: Terms;
  /** The commits whose history needs no receipt. */
  trusted: string[];
  head: string;
  /** Called only if there is something to judge. */
  sources: () => Promise<Source[]>;
  /** The default branch's terms, where those are not `terms`. A key counts only while both list it. */
  trunk?: () => Promise<Terms | undefined>;
  /** The commit that `head` is to land on, if the approvals that rules ask for are due. */
  target?: string;
}

interface Outcome {
  uncovered: FileStatus[];
  /** They are in no commit of the range, and would come of merging it. */
  onLanding?: boolean;
  /** The clean merges that carried a receipt's review to a version which the server made. */
  replays: Step[];
}

export interface Judgement extends Outcome {
  commits: string[];
  /** What those did, and what the range does as a whole. */
  changes: Change[];
  net: Change[];
  rules: RulesByPath;
  unapproved: Unapproved[];
  accepted: Accepted[];
  rejected: Rejected[];
  /** Why some place's receipts were left out. */
  unreadable: string[];
  lockout?: Lockout;
}

/** The verdict of a push, with valid receipts in the place of this clone's records. */
export async function judgeRange(git: Git, question: Question): Promise<Judgement> {
  const { terms, trusted, head } = question;
  const { rules } = terms;
  // Milder findings are not looked for.
  const blockOn = strictestBlockOn(rules);
  const commits = await listCommits(git, [head], trusted);
  if (commits.length === 0) {
    const range = { commits: [], changes: [], net: [], rules, unapproved: [] };
    return { ...range, uncovered: [], replays: [], accepted: [], rejected: [], unreadable: [] };
  }
  await requireWholeRange(git, commits);
  await downloadIfPartial(git, [[terms.commit, head], ...commits.map(({ parents }) => parents)]);
  const pairs = commits.map(({ oid, parents }) => ({ oid, parents: parents.slice(0, 1) }));
  const [diffs, net, sources] = await Promise.all([
    diffCommits(git, pairs),
    netChanges(git, question),
    question.sources(),
  ]);
  const changes = diffs.flat();
  const range = { commits: commits.map(({ oid }) => oid), changes, net, blockOn };
  const fetcher = new ReceiptFetcher(git, sources);
  const collection = new Collection(fetcher, new Voucher(git, terms, await question.trunk?.()));
  const search = new FindingSearch(git, collection, range);
  const inRoom = await prepareRoom(git, question);
  const judge = async (renames: Rename[]): Promise<Outcome> => {
    await search.run([...renames.map(({ from }) => from), ...collection.originsOf(pathsOf(changes))]);
    return inRoom((session) =>
      judgeBy(session, git, question, { changes, accepted: collection.accepted, renames }),
    );
  };

  await collection.addFor(range.commits);
  // After a squash or a rebase on the server, no commit is one that was pushed.
  if (collection.accepted.length === 0) await collection.addMoreAbout(pathsOf(changes), changes);
  let outcome = await judge([]);
  const renames = outcome.uncovered.length > 0 ? await recentRenames(git, terms.commit) : [];
  // What ends a finding has been searched for already.
  while (outcome.uncovered.some(({ verdict }) => verdict.state !== 'findings')) {
    const owed = pathsOf(outcome.uncovered.map(({ change }) => change));
    const paths = [...owed, ...collection.originsOf(owed)];
    const behind = renamesBehind(paths, renames);
    if (!(await collection.addMoreAbout([...paths, ...behind.map(({ from }) => from)], changes))) break;
    outcome = await judge(behind);
  }

  const { target } = question;
  const unapproved =
    target && asksForApprovals(rules)
      ? await inRoom(async (session) => {
          const work = await workToApprove(session, target, head);
          return work ? findUnapproved(session, git, work, { collection, people: terms.people }) : [];
        })
      : [];

  const { accepted, rejected } = collection;
  const isRefused = outcome.uncovered.length + unapproved.length > 0;
  fetcher.requireDelivery(isRefused ? () => true : search.mayBlock());
  if (isRefused && isShallow(git.repo) && rejected.some(({ fault }) => fault === foreign)) {
    throw tooShallow('it lacks the commits that would show whether a receipt was made for this repository');
  }
  const unreadable = sources.flatMap((source) => source.unreadable ?? []);
  return {
    ...range,
    ...outcome,
    rules,
    unapproved,
    accepted,
    rejected: rejected.toSorted(newestFirst),
    unreadable,
  };
}

function pathsOf(changes: Change[]): Change['path'][] {
  return changes.map(({ path }) => path);
}

async function netChanges(git: Git, { trusted, head }: Question): Promise<Change[]> {
  const fork = trusted.length > 0 ? await mergeBase(git, [head, ...trusted]) : undefined;
  return diffTrees(git, await treeOf(git, fork), await treeOf(git, head));
}

type InRoom = <Result>(work: (session: Session) => Promise<Result>) => Promise<Result>;

/** Each call starts afresh, with no records. */
async function prepareRoom(git: Git, { terms, trusted }: Question): Promise<InRoom> {
  const room = await makeCleanRoom(git, terms.commit);
  return (work) => {
    const layout = stateLayout(fs.mkdtempSync(path.join(git.scratch.path, 'state-')));
    return withSession({ ...room, layout, trusted, policy: terms.policy, countsReceipts: true }, work);
  };
}

async function judgeBy(
  session: Session,
  git: Git,
  { terms, trusted, head }: Question,
  { changes, accepted, renames }: { changes: Change[]; accepted: Accepted[]; renames: Rename[] },
): Promise<Outcome> {
  admit(session, accepted, strictestBlockOn(terms.rules));
  noteBases(
    session.layout,
    renames.map(({ parent }) => parent),
  );
  const { debt } = await session.history.baseOf([head]);
  const entries = accepted.flatMap((receipt) => receipt.entries);
  await recoverBlobs(session, git, { debt, changes, entries, renames });
  const { refused } = await decidePush(session, head);
  // A server that trusts a branch's old tip too asks this when the work reaches BASE.
  const onLanding = refused.length === 0 && trusted.length === 1 && trusted[0] === terms.commit;
  const uncovered = onLanding ? await uncoveredOnLanding(session, terms.commit, head) : refused;
  return { uncovered, onLanding, replays: replaysIn(session) };
}

/** Gives a session what valid receipts say. Findings that do not block change no verdict, and are left out. */
function admit({ loader, records }: Session, accepted: Accepted[], blockOn: Severity): void {
  const open = accepted.flatMap(({ findings }) => findings).filter(({ holds }) => holds.length > 0);
  const blocking = idsThatBlock(open, blockOn);
  // Before any step: the loader reads a version's records once.
  for (const one of accepted) {
    const findings = one.findings
      .filter(({ id }) => blocking.has(id))
      .map((stated) => ({ stated, recorded: toRecorded(stated, one.signer) }));
    for (const record of toRecords(one, { findings })) records.add(record);
  }
  loader.addDerived(accepted.flatMap((one) => stepsOf(one, one.entries)));
}

function replaysIn({ records }: Session): Step[] {
  const steps = [...records.newestFirst()].flatMap((record) =>
    record.kind === 'derivation' ? record.steps : [],
  );
  return steps.filter(({ replayOf, signers }) => replayOf && signers);
}

/** What merging a covered range into BASE would do that is not covered. */
async function uncoveredOnLanding(session: Session, target: string, head: string): Promise<FileStatus[]> {
  const { git, history } = session;
  const { tree, conflicted } = await automaticMerge(git, [target, head]);
  const [base, bothSides] = [await history.baseOf([target]), await history.baseOf([target, head])];
  const changesOn = (start: CommitBase): Promise<Change[]> => diffTrees(git, start.tree, tree);
  const landing = { onBase: await changesOn(base), onBothSides: await changesOn(bothSides), conflicted };
  const { onBase, onBothSides } = toJudgeOnLanding(landing, base.policy.rules);
  return [
    ...(await decideWork(session, { base, changes: onBase })).refused,
    ...(await decideWork(session, { base: bothSides, changes: onBothSides })).refused,
  ];
}

/** The clean room cannot download, so a partial clone first makes the same merges itself. */
async function downloadIfPartial(git: Git, merges: string[][]): Promise<void> {
  const marks = String.raw`^(remote\..*\.promisor|extensions\.partialclone)$`;
  if ((await git.run(['config', '--get-regexp', marks], { allow: [1] })).code !== 0) return;
  for (const sides of merges) if (sides.length > 1) await automaticMerge(git, sides);
}
