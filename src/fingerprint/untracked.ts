import type { GitPath } from '../gate/change.js';
import { mostUntracked, setAsideUnread, type UnreadPath } from '../gate/withheld.js';
import type { Git } from '../git/git.js';
import { fields } from '../git/run.js';
import { statFile } from '../git/worktree.js';
import { throwawaySettings } from './throwaway-index.js';

/** Parts the untracked files into those that are worth hashing and those that are set aside. */
export async function sortUntracked(
  git: Git,
  files: GitPath[],
  named: GitPath[],
): Promise<{ read: GitPath[]; unread: UnreadPath[] }> {
  if (files.length === 0) return { read: [], unread: [] };
  const isHidden = await hidesUntracked(git);
  const folders = isHidden || files.length > mostUntracked ? await untrackedFolders(git) : [];
  const sizeOf = (path: GitPath): number => statFile(git.repo, path)?.size ?? 0;
  return setAsideUnread({ files, folders, isHidden, named, sizeOf });
}

async function hidesUntracked(git: Git): Promise<boolean> {
  const { stdout } = await git.run(['config', '--type=bool-or-str', 'status.showUntrackedFiles'], {
    allow: [1],
  });
  return stdout.toString() === 'false\n';
}

/** The topmost folders in which git tracks nothing. */
async function untrackedFolders(git: Git): Promise<GitPath[]> {
  return (await untrackedFiles(git, ['--directory'])).filter((path) => path.endsWith('/'));
}

export async function untrackedFiles(git: Git, options: string[] = []): Promise<GitPath[]> {
  const { stdout } = await git.run(['ls-files', '-z', '--others', '--exclude-standard', ...options], {
    index: git.repo.indexFile,
    config: throwawaySettings(git),
  });
  return fields(stdout, '\0') as GitPath[];
}
