import { type GitPath, pathText } from '../../gate/change.js';
import { policyPath } from '../../gate/policy.js';
import type { Git } from '../../git/git.js';
import { isReviewed, type Receipt, type ReviewedEntry } from '../format/receipt.js';
import type { Terms } from '../terms.js';

/**
 * A receipt's reviews, less any of the policy or the signers that BASE has changed since. Otherwise
 * the approval that once listed a key would cover listing it again after it was revoked.
 */
export async function withoutStaleApprovals(
  git: Git,
  terms: Terms,
  receipt: Receipt,
): Promise<ReviewedEntry[]> {
  const entries = receipt.changes.filter(isReviewed);
  const stale = new Set<GitPath>();
  for (const file of [policyPath, terms.signers.path]) {
    if (entries.some(({ path }) => path === file) && (await changedSince(git, terms.commit, receipt, file))) {
      stale.add(file);
    }
  }
  return entries.filter(({ path }) => !stale.has(path));
}

/** Whether BASE has a change to the file that was in none of the history which the signer had. */
async function changedSince(git: Git, base: string, { history }: Receipt, file: GitPath): Promise<boolean> {
  const unknown = [base, ...history.map((oid) => `^${oid}`)];
  const args = ['rev-list', '--max-count=1', '--first-parent', '--ignore-missing', ...unknown];
  return (await git.run([...args, '--', pathText(file)])).stdout.length > 0;
}
