import type { Session } from '../../check/session.js';
import type { Content, Snapshot } from '../../fingerprint/snapshot.js';
import { treeOf } from '../../git/commits.js';
import { fields, runGit } from '../../git/run.js';
import { editTree } from '../../git/trees.js';

/** What `git commit PATH…` would hold: HEAD, with the named files as they are on disk. */
export async function contentOfPaths(
  session: Session,
  { head, worktree }: Snapshot,
  pathspecs: string[],
): Promise<Content | undefined> {
  const { git } = session;
  const named = pathspecs.length > 0 ? await filesNamed(session, head, pathspecs) : new Set();
  if (!named) return undefined;
  const base = await treeOf(git, head);
  const edits = worktree.changes.filter(({ path }) => named.has(path));
  return editTree(
    git,
    base,
    edits.map(({ path, after }) => [path, after]),
  );
}

async function filesNamed(
  { cwd, env }: Session,
  head: string | undefined,
  pathspecs: string[],
): Promise<Set<string> | undefined> {
  const options = ['-z', '-v', '--full-name', '--error-unmatch', ...(head ? [`--with-tree=${head}`] : [])];
  // Not through the session's git, which starts at the top and takes every pathspec literally.
  const { code, stdout } = await runGit(
    ['ls-files', ...options, '--', ...pathspecs],
    { cwd, env },
    { allow: [1, 128] },
  );
  // Git will refuse a pathspec that names nothing, in its own words.
  if (code !== 0) return new Set();
  const entries = fields(stdout, '\0');
  // Such a commit takes an edit that `assume-unchanged` or `skip-worktree` hides from the snapshot.
  if (entries.some((entry) => /^[a-zS]/.test(entry))) return undefined;
  return new Set(entries.map((entry) => entry.slice(2)));
}
