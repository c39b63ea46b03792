import { type GitPath, toGitPath, type Version } from './change.js';
import type { RulesByPath } from './path-rules.js';

export const policyFile = '.review-gate.json';
export const policyPath = toGitPath(policyFile);

/** The part of the config that the verdict depends on. */
export interface Rules extends RulesByPath {
  passes: number;
  match: 'content' | 'exact';
  exempt: string[];
  /** The files that the config names, which steer the gate and are never exempt. */
  named: string[];
  /** Names and globs of the files that brief a reviewer, from any folder. They are never exempt either. */
  instructions?: string[];
  /** The files that a reviewer's command names. */
  reviewerFiles?: GitPath[];
  /** The file that says whose receipts count. */
  signers?: GitPath;
  /** The copy of the config that `init` stored. Committing that needs no approval. */
  storedPolicy?: Version;
  /** The question is what a person has approved, so no model stands in on any file. */
  isAboutApprovals?: boolean;
}

/** No model's review covers a file that decides what counts as reviewed. */
export function needsPerson(path: GitPath, rules: Rules): boolean {
  if (rules.isAboutApprovals) return true;
  return path === policyPath || path === rules.signers || rules.reviewerFiles?.includes(path) === true;
}

/** Whether a commit may go in as debt, to be reviewed before the push. */
export function isCheckpoint(checkpoints: 'off' | 'wip' | 'all', subject: string): boolean {
  return (
    checkpoints === 'all' || (checkpoints === 'wip' && /^[^\p{L}\p{N}]*wip(?![\p{L}\p{N}_])/iu.test(subject))
  );
}
