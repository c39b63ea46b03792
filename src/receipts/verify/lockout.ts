import { unmeetableRule } from '../../check/sound-config.js';
import { faultInApprovals } from '../../config/rules.js';
import { pathText } from '../../gate/change.js';
import { policyFile, policyPath } from '../../gate/policy.js';
import { mergeBase, putCommit } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { automaticMerge } from '../../git/merge.js';
import { toGateError } from '../../platform/errors.js';
import { readTerms, type Terms } from '../terms.js';

export interface Lockout {
  fault: string;
  /** The files that hold the terms now. */
  files: string[];
}

/**
 * Why nothing could be verified on top of this commit, the change that mends it included. Opting out
 * is no such fault. `name` is what the answer calls the commit.
 */
export async function lockoutAt(git: Git, commit: string, name: string): Promise<string | undefined> {
  try {
    const terms = await readTerms(git, commit, name);
    if (!terms) return undefined;
    const { signers, config, people } = terms;
    if (!/^\s*[^#\s].*\sAAAA\S/m.test(signers.listing)) {
      return `The signers file ${pathText(signers.path)} in ${name} lists no key.`;
    }
    const fault = faultInApprovals(config, people);
    return fault && `${policyFile} in ${name} has a bad rule: ${fault}.`;
  } catch (error) {
    const { kind, message } = toGateError(error);
    if (kind === 'usage') return message;
    throw error;
  }
}

/** The same, for what merging `head` would leave. A branch that was cut long ago may lack the files. */
export async function lockoutOnLanding(git: Git, terms: Terms, head: string): Promise<Lockout | undefined> {
  const files = [policyPath, terms.signers.path];
  const merged =
    (await mergeBase(git, [terms.commit, head])) && (await automaticMerge(git, [terms.commit, head]));
  const isDecided = merged && !files.some((file) => merged.conflicted.includes(file));
  const fault = await lockoutAt(git, isDecided ? putCommit(git, merged.tree, []) : head, 'this range');
  const inherited = fault && faultInApprovals(terms.config, terms.people);
  if (inherited) throw unmeetableRule(inherited, pathText(terms.signers.path), 'in the base has');
  return fault ? { fault, files: files.map(pathText) } : undefined;
}

export const lockoutAdvice = `Nothing could be verified after it. To opt out, take "receipts" out of ${policyFile} too. Otherwise mend it, or take the change back`;
