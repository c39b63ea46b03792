import path from 'node:path';
import type { Session } from '../check/session.js';
import type { Scope } from '../check/work.js';
import type { Config } from '../config/schema.js';
import { afterOf, isRegularFile, pathText } from '../gate/change.js';
import { type FileStatus, unsatisfied } from '../gate/file-status.js';
import { commitContent } from '../git/commits.js';
import { makeObject } from '../git/loose-object.js';
import { fields } from '../git/run.js';
import { readIfExactly, statFile } from '../git/worktree.js';
import { shellWord } from '../platform/words.js';
import { keepCommit } from '../state/blobs.js';
import type { CommitShape } from '../state/clearances.js';

interface Fit {
  scope: Scope;
  prefix?: string;
}

const largestCompared = 8 * 1024 * 1024;

/** Where a review finds the very versions that `pre-commit` has refused. */
export async function scopeForIndex(
  session: Session,
  commit: CommitShape,
  items: FileStatus[],
  config: Config,
): Promise<Fit> {
  const { indexFile, gitDir, hash } = session.repo;
  const staged = { kind: 'staged' } as const;
  if (indexFile === path.join(gitDir, 'index')) return { scope: staged };
  if (!indexFile.endsWith('.lock')) {
    return { scope: staged, prefix: `GIT_INDEX_FILE=${shellWord(indexFile)} ` };
  }

  // `commit -a` and `commit PATH` work on an index that is gone once we have refused.
  const namesPaths = path.basename(indexFile).startsWith('next-index');
  if (config.match === 'exact') {
    const what = namesPaths
      ? items.map(({ change }) => shellWord(`:(top,literal)${pathText(change.path)}`))
      : ['-u'];
    return { scope: staged, prefix: `git add ${what.join(' ')} && ` };
  }
  if (isOnDisk(session, items) && !(namesPaths && (await isHidden(session, items)))) {
    return { scope: { kind: 'worktree' } };
  }
  const object = makeObject(hash, 'commit', commitContent(commit.tree, commit.parents));
  keepCommit(session.layout, object);
  return { scope: { kind: 'commit', revision: object.oid } };
}

/** Whether the worktree plainly holds the refused versions. Where a filter makes it hard to tell, it does not. */
function isOnDisk({ repo }: Session, items: FileStatus[]): boolean {
  return unsatisfied(items).every(({ change }) =>
    isRegularFile(change.after)
      ? readIfExactly(repo, afterOf(change), largestCompared)
      : !statFile(repo, change.path),
  );
}

/** `commit PATH` takes an edit that `assume-unchanged` or `skip-worktree` hides from everything else. */
async function isHidden({ git, repo }: Session, items: FileStatus[]): Promise<boolean> {
  const { stdout } = await git.run(['ls-files', '-v', '-z'], { index: path.join(repo.gitDir, 'index') });
  const hidden = new Set(
    fields(stdout, '\0').flatMap((entry) => (/^[a-zS]/.test(entry) ? [entry.slice(2)] : [])),
  );
  return unsatisfied(items).some(({ change }) => hidden.has(change.path));
}
