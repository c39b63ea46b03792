import { debtAt } from '../check/push.js';
import type { Session } from '../check/session.js';
import { unavailableError, usageError } from '../errors.js';
import { ownCommand } from '../messages/own-command.js';
import { describeRefusal } from '../messages/refusal.js';
import { readBaseline } from '../state/installation.js';
import { type HookOutcome, pass, refuse } from './outcome.js';

export interface PushedRef {
  /** Its name on the remote. */
  ref: string;
  commit: string;
}

// These hold remarks about commits, and no work.
const unjudged = /^refs\/(notes|review-gate)\//;

/** What git tells the hook. */
export interface Push {
  remote?: string;
  url?: string;
  /** A line for each ref. */
  input: string;
}

/** Refuses debt. */
export async function prePush(session: Session, { input }: Push): Promise<HookOutcome> {
  const { git, trust, layout } = session;
  const pushed: PushedRef[] = [];
  for (const line of input.split('\n').filter(Boolean)) {
    const [, local = '', ref = '', remote = ''] =
      / ([0-9a-f]{40,64}) (\S+) ([0-9a-f]{40,64})$/.exec(line) ?? [];
    if (!ref) throw unavailableError(`git gave pre-push a line that cannot be read: ${line}`);
    if (unjudged.test(ref) || /^0+$/.test(local)) continue;
    const { oid, type } = await git.read(`${local}^{}`);
    if (type === 'commit') pushed.push({ ref, commit: oid });
    // A push to a URL has no remote-tracking branch to say what is there already.
    const there = /^0+$/.test(remote) ? undefined : await git.info(`${remote}^{}`);
    if (there?.type === 'commit') trust.add([there.oid]);
  }
  if (pushed.length > 0 && !readBaseline(layout)) {
    throw usageError(
      'The push cannot be judged, because this clone has no baseline.',
      `Run: ${ownCommand(session)} init`,
    );
  }
  return judgePush(session, pushed);
}

export async function judgePush(session: Session, pushed: PushedRef[]): Promise<HookOutcome> {
  let outcome = pass;
  // One walk for all of them.
  await session.history.walkTo(pushed.map(({ commit }) => commit));
  for (const { ref, commit } of pushed) {
    const owed = await debtAt(session, commit);
    if (!owed) continue;
    const { items, scope, footing } = owed;
    const { config } = footing.policy;
    const action = `push of ${ref.replace(/^refs\/(heads|tags)\//, '')}`;
    outcome = refuse(config, describeRefusal(session, { action, items, config, scope }));
    if (outcome.refused) break;
  }
  return outcome;
}
