import type { Session } from '../../check/session.js';
import type { PushedRef } from '../../gate/push.js';
import { holdsNoWork } from '../../gate/push.js';
import { outside } from '../../git/commits.js';
import { fields } from '../../git/run.js';
import { asCommit, judgePush } from '../../hooks/pre-push.js';
import type { HookOutcome } from '../../messages/refusal.js';
import { splitAt } from '../shell/options.js';
import { withDefaults } from './refspecs.js';
import type { PushPlan } from './submission.js';

/** What `pre-push` would say, told without the network. Nothing, if that cannot be done. */
export async function judgePlannedPush(
  session: Session,
  { content }: PushPlan,
  hooksRun: () => Promise<boolean>,
): Promise<HookOutcome | undefined> {
  if (!content) return undefined;
  const refs = await localRefs(session);
  const { remote, refspecs } = await withDefaults(session, content, refs);
  const resolved = await Promise.all(refspecs.map((refspec) => resolve(session, refspec, refs)));
  const pushed = await outside(
    session.git,
    resolved.flat().filter(({ ref }) => !holdsNoWork(ref)),
    await session.trust.tips(),
  );
  const outcome = await judgePush(session, pushed);
  if (!outcome.message) return outcome;
  // The hook hears from the remote what it holds already, and does not judge that.
  const mayBeThere =
    !refs.some((ref) => ref.startsWith(`refs/remotes/${remote}/`)) ||
    refspecs.some((refspec) => refspec.startsWith('^')) ||
    (await holdsStrayTag(session, pushed));
  return mayBeThere && (await hooksRun()) ? undefined : outcome;
}

async function localRefs({ git }: Session): Promise<string[]> {
  const { stdout } = await git.run(['for-each-ref', '--format=%(refname)']);
  return stdout.toString().split('\n').filter(Boolean);
}

/** A deletion pushes nothing, and nor does a source that git will not find either. */
async function resolve(session: Session, refspec: string, refs: string[]): Promise<PushedRef[]> {
  const [source, destination] = splitAt(refspec.replace(/^\+/, ''), ':');
  const [start, end] = splitAt(source, '*');
  if (source === '' || /^\^|\n/.test(source)) return [];
  const sources =
    end === undefined ? [source] : refs.filter((ref) => ref.startsWith(start) && ref.endsWith(end));
  const pushed = sources.map(async (name) => {
    const object = await session.git.info(name);
    const ref = end === undefined && destination ? destination : name;
    return object ? [{ ref, commit: await asCommit(session, object.oid, ref) }] : [];
  });
  return (await Promise.all(pushed)).flat();
}

/** A tag that no branch reaches has most likely been fetched. */
async function holdsStrayTag({ git }: Session, pushed: PushedRef[]): Promise<boolean> {
  const { stdout } = await git.run(['rev-list', '--tags', '--not', '--branches', '--remotes']);
  const stray = new Set(fields(stdout, '\n'));
  return pushed.some(({ commit }) => stray.has(commit));
}
