import type { Session } from '../check/session.js';
import { usersShell } from '../platform/shell.js';

/** `git clone --bare` keeps no remote-tracking branches, and without those a colleague's commit can look like debt. */
export async function remoteNotes({ git, env }: Session): Promise<string[]> {
  const shell = usersShell(env);
  const question = ['config', '--name-only', '--get-regexp', '^remote\\..*\\.(url|fetch)$'];
  const keys = (await git.run(question, { allow: [1] })).stdout.toString().split('\n');
  const remotes = new Set(keys.flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []));
  return [...remotes]
    .filter((name) => !keys.includes(`remote.${name}.fetch`))
    .map((name) => {
      const words = [`remote.${name}.fetch`, `+refs/heads/*:refs/remotes/${name}/*`]
        .map(shell.word)
        .join(' ');
      const command = shell.inTurn(`git config ${words}`, `git fetch ${shell.word(name)}`);
      return `The branches of ${name} are not tracked, so what you pull from it may count as unreviewed. To track them: ${command}`;
    });
}
