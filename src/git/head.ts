import fs from 'node:fs';
import path from 'node:path';
import { unavailableError } from '../platform/errors.js';
import type { Git } from './git.js';
import type { Repository } from './repository.js';

const branchQuestion = ['symbolic-ref', '--quiet', 'HEAD'];

/** The commit at HEAD, or nothing on a branch that has none yet. A broken HEAD is an error. */
export async function readHead(git: Git): Promise<string | undefined> {
  const head = await git.info('HEAD');
  if (head?.type === 'commit') return head.oid;
  const [branch, target] = await Promise.all([
    git.run(branchQuestion, { allow: [1, 128] }),
    git.run(['rev-parse', '--quiet', '--verify', 'HEAD'], { allow: [1] }),
  ]);
  if (branch.code === 0 && target.code === 1) return undefined;
  throw unavailableError('HEAD does not lead to a commit.', 'Check the repository with: git fsck');
}

/** The full name of the branch at HEAD. It is empty if HEAD is detached. */
export async function branchAtHead(git: Git): Promise<string> {
  return (await git.run(branchQuestion, { allow: [1] })).stdout.toString().trim();
}

/** The parents that a commit made now would have. */
export function pendingParents(repo: Repository, head: string | undefined): string[] {
  // MERGE_HEAD is a plain file under every ref backend.
  const file = path.join(repo.gitDir, 'MERGE_HEAD');
  const merging = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  return head ? [head, ...merging] : [];
}
