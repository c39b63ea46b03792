import fs from 'node:fs';
import type { Session } from '../../check/session.js';
import { runGit } from '../../git/run.js';

/** The tops of the clone's other worktrees. Files that git ignores do not reach them by themselves. */
export async function otherWorktrees({ git, repo }: Session): Promise<string[]> {
  const { stdout } = await git.run(['worktree', 'list', '--porcelain', '-z']);
  return stdout
    .toString()
    .split('\0')
    .flatMap((field) => (field.startsWith('worktree ') ? [field.slice('worktree '.length)] : []))
    .filter((top) => top !== repo.top && fs.existsSync(`${top}/.git`));
}

/** What a worktree's index holds for a file, one character per byte. Nothing, if it is not tracked there. */
export async function trackedText({ env }: Session, top: string, file: string): Promise<string | undefined> {
  const { code, stdout } = await runGit(
    ['cat-file', 'blob', `:${file}`],
    { cwd: top, env },
    { allow: [128] },
  );
  return code === 0 ? stdout.toString('latin1') : undefined;
}
