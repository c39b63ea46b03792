import type { Session } from '../../check/session.js';
import { branchAtHead } from '../../git/head.js';
import { readSettings } from './git-settings.js';
import type { PushRequest } from './submission.js';

export interface FullPush {
  remote: string;
  refspecs: string[];
}

type Lookup = (key: string) => string[];

/** Fills in what git would take from its settings. `refs` are all of this repository's. */
export async function withDefaults(
  { git, repo, env }: Session,
  request: PushRequest,
  refs: string[],
): Promise<FullPush> {
  const [settings, current] = await Promise.all([
    readSettings(repo, env, '^(remote|branch|push)\\.'),
    branchAtHead(git),
  ]);
  const all: Lookup = (key) => settings.filter(([name]) => name === key).map(([, value]) => value);
  const remote = request.remote ?? defaultRemote(current, all);
  const isMirror = request.isMirror || /^(true|yes|on|1)$/i.test(all(`remote.${remote}.mirror`).at(-1) ?? '');
  const byPriority = [
    isMirror ? ['refs/*'] : [],
    named(request),
    all(`remote.${remote}.push`),
    byMode(all('push.default').at(-1), current),
  ];
  const chosen = new Set(byPriority.find((list) => list.length > 0));
  return {
    remote,
    refspecs: [...chosen].flatMap((refspec) => (/^\+?:$/.test(refspec) ? matching(remote, refs) : refspec)),
  };
}

function defaultRemote(current: string, all: Lookup): string {
  const branch = current.replace('refs/heads/', 'branch.');
  const weakestFirst = [`${branch}.remote`, 'remote.pushdefault', `${branch}.pushremote`];
  return weakestFirst.flatMap(all).at(-1) ?? 'origin';
}

function named({ refspecs, branches, tags }: PushRequest): string[] {
  const typed = refspecs.flatMap((word, index) => {
    if (word === 'tag') return [];
    return refspecs[index - 1] === 'tag' ? `refs/tags/${word}` : word;
  });
  return [...typed, ...(branches ? ['refs/heads/*'] : []), ...(tags ? ['refs/tags/*'] : [])];
}

function byMode(mode: string | undefined, current: string): string[] {
  if (mode === 'matching') return [':'];
  return current && mode !== 'nothing' ? [current] : [];
}

/** The branches that the remote was last seen to have too. */
function matching(remote: string, refs: string[]): string[] {
  const tracking = `refs/remotes/${remote}/`;
  return refs
    .filter((ref) => ref.startsWith(tracking))
    .map((ref) => `refs/heads/${ref.slice(tracking.length)}`);
}
