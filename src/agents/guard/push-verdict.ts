import type { Session } from '../../check/session.js';
import { listCommits } from '../../git/commits.js';
import { fields } from '../../git/run.js';
import type { HookOutcome } from '../../hooks/outcome.js';
import { holdsNoWork, judgePush, type PushedRef } from '../../hooks/pre-push.js';
import { splitAt } from '../shell/options.js';
import { readSettings } from './git-settings.js';
import type { PushPlan } from './submission.js';

type Request = NonNullable<PushPlan['content']>;

/** What `pre-push` would say, told without the network. Nothing, if that cannot be done. */
export async function judgePlannedPush(
  session: Session,
  { content }: PushPlan,
  hooksRun: () => Promise<boolean>,
): Promise<HookOutcome | undefined> {
  if (!content) return undefined;
  const refs = await localRefs(session);
  const { refspecs, isTracked } = await withDefaults(session, content, refs);
  const resolved = await Promise.all(
    [...new Set(refspecs)].map((refspec) => resolve(session, refspec, refs)),
  );
  const pushed = await untrusted(
    session,
    resolved.flat().filter(({ ref }) => !holdsNoWork(ref)),
  );
  const outcome = await judgePush(session, pushed);
  if (!outcome.message) return outcome;
  // The hook hears from the remote what it holds already, and does not judge that.
  const mayBeThere =
    !isTracked ||
    refspecs.some((refspec) => refspec.startsWith('^')) ||
    (await holdsStrayTag(session, pushed));
  return mayBeThere && (await hooksRun()) ? undefined : outcome;
}

async function localRefs({ git }: Session): Promise<string[]> {
  const { stdout } = await git.run(['for-each-ref', '--format=%(refname)']);
  return stdout.toString().split('\n').filter(Boolean);
}

/** `isTracked` says that remote-tracking branches show what the remote holds. */
async function withDefaults(
  { git, repo, env }: Session,
  request: Request,
  refs: string[],
): Promise<{ refspecs: string[]; isTracked: boolean }> {
  const [settings, head] = await Promise.all([
    readSettings(repo, env, '^(remote|branch|push)\\.'),
    git.run(['symbolic-ref', '--quiet', 'HEAD'], { allow: [1] }),
  ]);
  const all = (key: string): string[] => settings.filter(([name]) => name === key).map(([, value]) => value);
  const last = (key: string): string | undefined => all(key).at(-1);
  const current = head.stdout.toString().trim();
  const branch = `branch.${current.replace('refs/heads/', '')}`;
  const remote =
    request.remote ??
    last(`${branch}.pushremote`) ??
    last('remote.pushdefault') ??
    last(`${branch}.remote`) ??
    'origin';

  const typed = request.refspecs.flatMap((word, index, words) => {
    if (word === 'tag') return [];
    return words[index - 1] === 'tag' ? `refs/tags/${word}` : word;
  });
  const named = [
    ...typed,
    ...(request.branches ? ['refs/heads/*'] : []),
    ...(request.tags ? ['refs/tags/*'] : []),
  ];
  const byMode = { nothing: [], matching: [':'] }[last('push.default') ?? ''] ?? (current ? [current] : []);
  const isMirror = request.isMirror || /^(true|yes|on|1)$/i.test(last(`remote.${remote}.mirror`) ?? '');
  const chosen = [isMirror ? ['refs/*'] : [], named, all(`remote.${remote}.push`), byMode].find(
    (list) => list.length > 0,
  );

  const tracked = new Set(refs);
  const matching = refs.filter(
    (ref) =>
      tracked.has(ref.replace(/^refs\/heads\//, () => `refs/remotes/${remote}/`)) &&
      ref.startsWith('refs/heads/'),
  );
  return {
    refspecs: (chosen ?? []).flatMap((refspec) => (/^\+?:$/.test(refspec) ? matching : refspec)),
    isTracked: refs.some((ref) => ref.startsWith(`refs/remotes/${remote}/`)),
  };
}

/** A deletion pushes nothing, and nor does a source that git will not find either. */
async function resolve({ git }: Session, refspec: string, refs: string[]): Promise<PushedRef[]> {
  const [source, destination] = splitAt(refspec.replace(/^\+/, ''), ':');
  const [start, end] = splitAt(source, '*');
  if (source === '' || /^\^|\n/.test(source)) return [];
  const sources =
    end === undefined ? [source] : refs.filter((ref) => ref.startsWith(start) && ref.endsWith(end));
  const pushed = sources.map(async (name) => {
    const object = await git.info(`${name}^{}`);
    const ref = end === undefined && destination ? destination : name;
    return object?.type === 'commit' ? [{ ref, commit: object.oid }] : [];
  });
  return (await Promise.all(pushed)).flat();
}

/** `--tags` may name thousands that have long been on the remote. */
async function untrusted({ git, trust }: Session, refs: PushedRef[]): Promise<PushedRef[]> {
  if (refs.length < 2) return refs;
  const commits = await listCommits(
    git,
    refs.map(({ commit }) => commit),
    await trust.tips(),
  );
  const listed = new Set(commits.map(({ oid }) => oid));
  return refs.filter(({ commit }) => listed.has(commit));
}

/** A tag that no branch reaches has most likely been fetched. */
async function holdsStrayTag({ git }: Session, pushed: PushedRef[]): Promise<boolean> {
  const { stdout } = await git.run(['rev-list', '--tags', '--not', '--branches', '--remotes']);
  const stray = new Set(fields(stdout, '\n'));
  return pushed.some(({ commit }) => stray.has(commit));
}
