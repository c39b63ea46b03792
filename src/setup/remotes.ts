import type { Session } from '../check/session.js';
import { shellWord } from '../platform/words.js';

/** `git clone --bare` keeps no remote-tracking branches, and without those a colleague's commit looks like debt. */
export async function remoteNotes({ git }: Session): Promise<string[]> {
  const question = ['config', '--name-only', '--get-regexp', '^remote\\..*\\.(url|fetch)$'];
  const keys = (await git.run(question, { allow: [1] })).stdout.toString().split('\n');
  const remotes = new Set(keys.flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []));
  return [...remotes]
    .filter((name) => !keys.includes(`remote.${name}.fetch`))
    .map((name) => {
      const words = [`remote.${name}.fetch`, `+refs/heads/*:refs/remotes/${name}/*`].map(shellWord).join(' ');
      return `The branches of ${name} are not tracked, so what you pull from it counts as unreviewed. To track them: git config ${words} && git fetch ${shellWord(name)}`;
    });
}
