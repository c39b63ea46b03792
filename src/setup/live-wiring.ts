import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../check/session.js';

export const gitHooks = ['pre-commit', 'reference-transaction', 'pre-push'] as const;

export type GitHook = (typeof gitHooks)[number];

/** The file that makes git run this hook of ours, in this worktree and environment. Nothing, if git would not. */
export async function liveWiring({ git }: Session, hook: GitHook): Promise<string | undefined> {
  const { stdout } = await git.run(['rev-parse', '--git-path', `hooks/${hook}`]);
  const file = path.resolve(git.repo.top, stdout.toString().trimEnd());
  return fs.existsSync(file) && fs.readFileSync(file, 'utf8').includes('review-gate') ? file : undefined;
}

export async function deadHooks(session: Session): Promise<GitHook[]> {
  const wirings = await Promise.all(gitHooks.map((hook) => liveWiring(session, hook)));
  return gitHooks.filter((_, index) => !wirings[index]);
}
