import { decideLanding, decidePush } from '../check/decide.js';
import type { Session } from '../check/session.js';
import { modes, toGitPath } from '../gate/change.js';
import type { PushedRef } from '../gate/push.js';
import { holdsNoWork } from '../gate/push.js';
import { outside, putCommit, treeOf } from '../git/commits.js';
import { readHead } from '../git/head.js';
import { editTree } from '../git/trees.js';
import { ownCommand } from '../messages/own-command.js';
import type { HookOutcome } from '../messages/refusal.js';
import { describeRefusal, pass, refuse } from '../messages/refusal.js';
import { unavailableError, usageError } from '../platform/errors.js';
import { findTrunk, receiptDemand } from '../receipts/publish/demand.js';
import { keepCommit } from '../state/blobs.js';
import { readBaseline } from '../state/installation.js';
import { partNotes } from './notes.js';

/** What git tells the hook. */
export interface Push {
  remote?: string;
  url?: string;
  /** A line for each ref. */
  input: string;
}

/** Refuses debt, and publishes a receipt for what it lets pass, where the project asks for one. */
export async function prePush(session: Session, push: Push): Promise<HookOutcome> {
  const { pushed, replaced } = await readUpdates(session, push.input);
  if (pushed.length === 0) return pass;
  // A push to a URL has no remote-tracking branch to say what is there already.
  session.trust.add(replaced);
  if (!readBaseline(session.layout)) {
    throw usageError(
      'The push cannot be judged, because this clone has no baseline.',
      `Run: ${ownCommand(session)} init`,
    );
  }
  const { remote = '', url = remote } = push;
  const owed = await judgePush(session, pushed);
  const outcome = owed.message ? owed : await judgeLanding(session, remote, pushed);
  if (outcome.refused) return outcome;

  const demand = await receiptDemand(
    session,
    remote,
    pushed.map(({ commit }) => commit),
  );
  if (!demand) return outcome;
  const { publishForPush } = await import('../receipts/publish/on-push.js');
  const warning = await publishForPush(session, { remote, url, pushed, replaced }, demand);
  return warning ? { ...outcome, message: (outcome.message ?? '') + warning } : outcome;
}

export async function judgePush(session: Session, pushed: PushedRef[]): Promise<HookOutcome> {
  let outcome = pass;
  // `--tags` may name thousands that have long been on the remote.
  const untrusted = await outside(session.git, pushed, await session.trust.tips());
  await session.history.walkTo(untrusted.map(({ commit }) => commit));
  for (const { ref, commit } of untrusted) {
    const { base, refused: items } = await decidePush(session, commit);
    if (items.length === 0) continue;
    const { config } = base.policy;
    const scope = { kind: 'commit', revision: commit } as const;
    const notes = await partNotes(session, base, items);
    outcome = refuse(
      config,
      describeRefusal(session, { action: actionOf(ref), items, config, scope, notes }),
    );
    if (outcome.refused) break;
  }
  return outcome;
}

async function judgeLanding(session: Session, remote: string, pushed: PushedRef[]): Promise<HookOutcome> {
  const trunk = (await findTrunk(session.git, remote))?.commit;
  for (const { ref, commit, replaces } of pushed) {
    if (!trunk || replaces !== trunk) continue;
    const { base, refused: items } = await decideLanding(session, trunk, commit);
    const { config } = base.policy;
    const head = commit === (await readHead(session.git)) ? 'HEAD' : commit;
    const scope = { kind: 'range', base: trunk, head, isWhole: true } as const;
    if (items.length > 0)
      return refuse(config, describeRefusal(session, { action: actionOf(ref), items, config, scope }));
  }
  return pass;
}

function actionOf(ref: string): string {
  return `push of ${ref.replace(/^refs\/(heads|tags)\//, '')}`;
}

/** The commits that are pushed, and those that the remote says they replace. */
async function readUpdates(
  session: Session,
  input: string,
): Promise<{ pushed: PushedRef[]; replaced: string[] }> {
  const { git } = session;
  const updates = input
    .split('\n')
    .filter(Boolean)
    .flatMap((line) => {
      const [, source = '', local = '', ref = '', remote = ''] =
        /^(.*) ([0-9a-f]{40,64}) (\S+) ([0-9a-f]{40,64})$/.exec(line) ?? [];
      if (!ref) throw unavailableError(`git gave pre-push a line that cannot be read: ${line}`);
      // Both names count, or any commit could go up as a note.
      return (holdsNoWork(source) && holdsNoWork(ref)) || /^0+$/.test(local) ? [] : { local, ref, remote };
    });
  const [pushed, there] = await Promise.all([
    Promise.all(
      updates.map(async ({ local, ref, remote }) => ({
        ref,
        commit: await asCommit(session, local, ref),
        replaces: remote,
      })),
    ),
    Promise.all(
      updates.filter(({ remote }) => !/^0+$/.test(remote)).map(({ remote }) => git.info(`${remote}^{}`)),
    ),
  ]);
  return { pushed, replaced: there.flatMap((object) => (object?.type === 'commit' ? object.oid : [])) };
}

/**
 * A tag may lead to a tree or a blob. That is judged as a commit on top of HEAD would be, which is kept so that
 * a review can name it. A blob is a new file there, under a name that no glob is likely to exempt.
 */
export async function asCommit({ git, layout }: Session, name: string, ref: string): Promise<string> {
  const { oid, type } = (await git.info(`${name}^{}`)) ?? (await git.read(name));
  if (type === 'commit') return oid;
  const head = await readHead(git);
  const file = [toGitPath(`${ref.replaceAll('/', '-')}.tagged`), `${modes.file}:${oid}`] as const;
  const tree = type === 'tree' ? oid : (await editTree(git, await treeOf(git, head), [file])).tree;
  const commit = putCommit(git, tree, head ? [head] : []);
  for (const made of [tree, commit]) keepCommit(layout, await git.read(made));
  git.writeObjects();
  return commit;
}
