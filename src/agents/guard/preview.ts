import type { Session } from '../../check/session.js';
import { type Content, takeSnapshot, trackedContent } from '../../fingerprint/snapshot.js';
import { writeIndexTree } from '../../fingerprint/throwaway-index.js';
import { treeOf } from '../../git/commits.js';
import { diffTrees } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import { readHead } from '../../git/head.js';
import { contentOfPaths } from './partial-commit.js';
import type { CommitPlan } from './submission.js';

/** The commit that a plan would make. */
export interface Preview {
  head?: string;
  content: Content;
}

/** Looks at no more of the worktree than the commit would, since in a large one that is most of the time. */
export async function previewOf(
  session: Session,
  { content: source }: CommitPlan,
): Promise<Preview | undefined> {
  const { git, repo } = session;
  if (!source || !repo.hasWorktree) return undefined;
  if (source === 'tracked') return trackedContent(git);
  const ofIndex = source === 'staged' && (await previewOfIndex(git));
  if (ofIndex) return ofIndex;

  const snapshot = await takeSnapshot(git);
  const content = source === 'staged' ? snapshot.staged : await contentOfPaths(session, snapshot, source);
  return content && { head: snapshot.head, content };
}

/** Nothing, if git cannot write the index's tree. A snapshot can, despite conflicts, or else says why not. */
async function previewOfIndex(git: Git): Promise<Preview | undefined> {
  const [tree, head] = await Promise.all([writeIndexTree(git).catch(() => undefined), readHead(git)]);
  if (!tree) return undefined;
  return { head, content: { tree, changes: await diffTrees(git, await treeOf(git, head), tree) } };
}
