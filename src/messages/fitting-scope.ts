import path from 'node:path';
import type { Session } from '../check/session.js';
import type { Config } from '../config/schema.js';
import { hashFiles } from '../fingerprint/hash-files.js';
import { afterOf, isRegularFile, pathText } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { stoppingCommit, unsatisfied } from '../gate/decision.js';
import { commitContent } from '../git/commits.js';
import { makeObject } from '../git/loose-object.js';
import { fields } from '../git/run.js';
import { readIfExactly, statFile } from '../git/worktree.js';
import { relativeWithSlashes } from '../platform/paths.js';
import { usersShell } from '../platform/shell.js';
import { keepCommit } from '../state/blobs.js';
import type { CommitShape } from '../state/clearances.js';
import type { Situation } from './next-step.js';

type Fit = Pick<Situation, 'scope' | 'paths' | 'first' | 'index'>;

interface Refused {
  /** All files of the commit. */
  files: FileStatus[];
  config: Config;
}

const largestCompared = 8 * 1024 * 1024;
const staged = { kind: 'staged' } as const;

/** Where a review finds the very versions that `pre-commit` has refused, and no more. */
export async function scopeForIndex(session: Session, commit: CommitShape, refused: Refused): Promise<Fit> {
  const { indexFile, gitDir, hash } = session.repo;
  if (indexFile === path.join(gitDir, 'index')) return { scope: staged };
  if (!indexFile.endsWith('.lock')) return { scope: staged, index: indexFile };

  // `commit -a` and `commit PATH` work on an index that is gone once we have refused.
  const namesPaths = path.basename(indexFile).startsWith('next-index');
  if (refused.config.match === 'exact') return scopeForWorktree(session, refused, namesPaths);
  const items = stoppingCommit(refused.files);
  if (!isOnDisk(session, items)) {
    // Git takes a file from the index as it is, once that is a second older than the index.
    if (await hasUnsteadyFilter(session, items)) return toStage(session, items, namesPaths, ['sleep 1']);
  } else if (!(namesPaths && (await isHidden(session, items)))) {
    return scopeForWorktree(session, refused, namesPaths);
  }
  const object = makeObject(hash, 'commit', commitContent(commit.tree, commit.parents));
  keepCommit(session.layout, object);
  return { scope: { kind: 'commit', revision: object.oid } };
}

/** The same for `commit -a`, or with `namesPaths` for `commit PATH`, where the worktree holds those versions. */
export async function scopeForWorktree(
  session: Session,
  refused: Refused,
  namesPaths: boolean,
): Promise<Fit> {
  const { files, config } = refused;
  if (config.match === 'exact') return toStage(session, files, namesPaths);
  const listing = ['ls-files', '--others', '--exclude-standard', '--directory', '--no-empty-directory'];
  const { stdout } = await session.git.run(listing, { stopAfter: 1 });
  return {
    scope: { kind: stdout.length > 0 ? 'tracked' : 'worktree' },
    paths: namesPaths ? pathsOf(session, stoppingCommit(files)) : [],
  };
}

function toStage(session: Session, files: FileStatus[], namesPaths: boolean, first: string[] = []): Fit {
  const { word } = usersShell(session.env);
  const what = namesPaths ? pathsOf(session, files).map((name) => word(`:(literal)${name}`)) : ['-u'];
  return { scope: staged, first: [...first, `git add ${what.join(' ')}`] };
}

/** From where the user stands. */
function pathsOf({ repo, usersFolder }: Session, files: FileStatus[]): string[] {
  const here = usersFolder() ?? repo.top;
  return files.map(({ change }) => relativeWithSlashes(here, path.join(repo.top, pathText(change.path))));
}

/** A filter that encrypts with a fresh salt never gives the same bytes twice. */
async function hasUnsteadyFilter({ git }: Session, items: FileStatus[]): Promise<boolean> {
  const files = items.map(({ change }) => afterOf(change)).filter(({ version }) => isRegularFile(version));
  const [once, again] = await Promise.all([hashFiles(git, files), hashFiles(git, files)]);
  return files.some(({ path: name }) => once.get(name) !== again.get(name));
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
