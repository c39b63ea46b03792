import fs from 'node:fs';
import path from 'node:path';
import type { Repository } from '../git/repository.js';
import { usageError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';
import { isWithin } from '../workspace/folders.js';
import { resolveTarget } from './read/file.js';

/**
 * The real path of the ledger that a policy names. The name, and any link on the way, came with the
 * repository, and must not steer a model's words into a hook, a script or a file elsewhere.
 */
export function locateLedger(repo: Repository, name: string): string {
  if (!repo.hasWorktree) throw usageError('There is no worktree here to hold a ledger.', 'Change to one.');
  const top = fs.realpathSync(repo.top);
  const named = path.join(top, name);
  const file = resolveTarget(named);
  const refuse = (where: string): never => {
    throw usageError(
      `The ledger ${printable(name)} leads ${where}.`,
      'Replace the link with a real file or folder, or change "ledger" in .review-gate.json.',
    );
  };
  if (!isWithin(top, file)) refuse('out of the worktree');
  const inDotGit = path.relative(top, file).toLowerCase().split(path.sep).includes('.git');
  // A git directory may have any name, and may also hold the worktree.
  const gitDir = fs.realpathSync(repo.commonDir);
  if (inDotGit || (isWithin(top, gitDir) && isWithin(gitDir, file))) refuse("into git's own files");
  if (path.extname(file) !== path.extname(named)) refuse('to another kind of file');
  return file;
}

const ledgerName = /(?:^|\/)deferred-work\.md$/;
const usualPlaces = ['docs/deferred-work.md', '_bmad-output/implementation-artifacts/deferred-work.md'];
// A ledger in one of these folders is test data or another project's.
const notOurs = /(?:^|\/)(?:node_modules|vendor|third_party|tests?|testdata|fixtures|examples|templates)\//;

/** The ledger that a project already keeps: one in a usual place, or else the one nearest the top. */
export function findLedger(trackedPaths: string[]): string | undefined {
  const found = trackedPaths.filter((file) => ledgerName.test(file) && !notOurs.test(file)).sort();
  return usualPlaces.find((file) => found.includes(file)) ?? found.sort((a, b) => depth(a) - depth(b))[0];
}

function depth(file: string): number {
  return file.split('/').length;
}
