import fs from 'node:fs';
import path from 'node:path';
import { decidePush } from '../../check/decide.js';
import { withSession } from '../../check/session.js';
import type { Change } from '../../gate/change.js';
import type { FileStatus } from '../../gate/decision.js';
import { listCommits } from '../../git/commits.js';
import { diffCommits } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import { automaticMerge } from '../../git/merge.js';
import { noteBases } from '../../state/bases.js';
import { stateLayout } from '../../state/layout.js';
import { newestFirst } from '../format/ref-name.js';
import type { Terms } from '../terms.js';
import { makeCleanRoom } from './clean-room.js';
import { Collection, foreign } from './collection.js';
import { admit } from './evidence.js';
import { ReceiptFetcher } from './fetcher.js';
import { uncoveredOnLanding } from './landing.js';
import type { Lockout } from './lockout.js';
import { type Rename, recentRenames, recoverBlobs, renamesBehind } from './rewritten.js';
import { isShallow, requireWholeRange, tooShallow } from './shallow.js';
import type { Source } from './sources.js';

export interface Question {
  terms: Terms;
  /** The commits whose history needs no receipt. */
  trusted: string[];
  head: string;
  /** Called only if there is something to judge. */
  sources: () => Promise<Source[]>;
  /** The default branch's terms, where those are not `terms`. A key counts only while both list it. */
  trunk?: () => Promise<Terms | undefined>;
}

interface Outcome {
  uncovered: FileStatus[];
  /** They are in no commit of the range, and would come of merging it. */
  onLanding?: boolean;
}

export interface Judgement extends Outcome, Pick<Collection, 'accepted' | 'rejected'> {
  commits: number;
  /** Why some place's receipts were left out. */
  unreadable: string[];
  lockout?: Lockout;
}

/** The verdict of a push, with valid receipts in the place of this clone's records. */
export async function judgeRange(git: Git, question: Question): Promise<Judgement> {
  const { terms, trusted, head } = question;
  const commits = await listCommits(git, [head], trusted);
  if (commits.length === 0) return { commits: 0, uncovered: [], accepted: [], rejected: [], unreadable: [] };
  await requireWholeRange(git, commits);
  await downloadIfPartial(git, [[terms.commit, head], ...commits.map(({ parents }) => parents)]);
  const pairs = commits.map(({ oid, parents }) => ({ oid, parents: parents.slice(0, 1) }));
  const [diffs, sources] = await Promise.all([diffCommits(git, pairs), question.sources()]);
  const trunk = await question.trunk?.();
  const changes = diffs.flat();
  const fetcher = new ReceiptFetcher(git, sources);
  const collection = new Collection(git, terms, fetcher, trunk);
  const judge = await prepareJudge(git, question, changes, collection);

  await collection.addFor(commits.map(({ oid }) => oid));
  // After a squash or a rebase on the server, no commit is one that was pushed.
  if (collection.accepted.length === 0) {
    await collection.addMoreAbout(
      changes.map(({ path }) => path),
      changes,
    );
  }
  let { uncovered, onLanding } = await judge([]);
  const renames = uncovered.length > 0 ? await recentRenames(git, terms.commit) : [];
  while (uncovered.length > 0) {
    const paths = uncovered.map(({ change }) => change.path);
    const behind = renamesBehind(paths, renames);
    if (!(await collection.addMoreAbout([...paths, ...behind.map(({ from }) => from)], changes))) break;
    ({ uncovered, onLanding } = await judge(behind));
  }

  const { accepted, rejected } = collection;
  if (uncovered.length > 0 && fetcher.fetchFailure) throw fetcher.fetchFailure;
  if (uncovered.length > 0 && isShallow(git.repo) && rejected.some(({ fault }) => fault === foreign)) {
    throw tooShallow('it lacks the commits that would show whether a receipt was made for this repository');
  }
  return {
    commits: commits.length,
    uncovered,
    onLanding,
    accepted,
    rejected: rejected.toSorted(newestFirst),
    unreadable: sources.flatMap(({ unreadable }) => unreadable ?? []),
  };
}

/** Each call judges afresh, by the receipts that have been accepted so far. */
async function prepareJudge(
  git: Git,
  { terms, trusted, head }: Question,
  changes: Change[],
  { accepted }: Collection,
): Promise<(renames: Rename[]) => Promise<Outcome>> {
  const room = await makeCleanRoom(git, terms.commit);
  return (renames) => {
    const layout = stateLayout(fs.mkdtempSync(path.join(git.scratch.path, 'state-')));
    return withSession({ ...room, layout, trusted, policy: terms.policy }, async (session) => {
      const entries = accepted.flatMap((receipt) => receipt.entries);
      admit(session, entries);
      noteBases(
        layout,
        renames.map(({ parent }) => parent),
      );
      const { debt } = await session.history.baseOf([head]);
      await recoverBlobs(session, git, { debt, changes, entries, renames });
      const { refused } = await decidePush(session, head);
      if (refused.length > 0) return { uncovered: refused };
      // A server that trusts a branch's old tip too asks this when the work reaches BASE.
      if (trusted.some((oid) => oid !== terms.commit)) return { uncovered: [] };
      return { uncovered: await uncoveredOnLanding(session, terms.commit, head), onLanding: true };
    });
  };
}

/** The clean room cannot download, so a partial clone first makes the same merges itself. */
async function downloadIfPartial(git: Git, merges: string[][]): Promise<void> {
  const marks = String.raw`^(remote\..*\.promisor|extensions\.partialclone)$`;
  if ((await git.run(['config', '--get-regexp', marks], { allow: [1] })).code !== 0) return;
  for (const sides of merges) if (sides.length > 1) await automaticMerge(git, sides);
}
