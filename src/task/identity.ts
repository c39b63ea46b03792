import { usageError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';
import { type Circumstances, recallIssue } from './memory.js';
import {
  detachedName,
  type Environment,
  lastDeparture,
  type TaskRepository,
  workingBranch,
} from './repository.js';

/** What some work is for: its issue, or with no issue its branch. */
export interface Identity {
  /** Digits, or `none`. */
  issue: string;
  branch?: string | undefined;
}

/** The issue comes from `task start`, else from `GITHUB_ISSUE`, else from the name of the branch. */
export async function currentIdentity(
  repository: TaskRepository,
  environment: Environment,
): Promise<Identity> {
  const now = await currentCircumstances(repository, environment);
  const issue =
    recallIssue(repository, now) ??
    (now.variable === undefined
      ? issueOfBranch((await workingBranch(repository, environment)) ?? '')
      : requireIssue(now.variable, 'GITHUB_ISSUE'));
  return { issue, branch: now.branch };
}

export async function currentCircumstances(
  repository: TaskRepository,
  environment: Environment,
): Promise<Circumstances> {
  const variable = environment.GITHUB_ISSUE?.trim() || undefined;
  const branch = await workingBranch(repository, environment);
  return {
    // Spelled as the task file spells it, so that the two compare.
    branch: printable(branch ?? (await detachedName(repository, environment))).trim(),
    departure: branch && (await lastDeparture(repository, environment, branch)),
    variable: variable && (normaliseIssue(variable) ?? variable),
  };
}

export function requireIssue(value: string, source: string): string {
  const issue = normaliseIssue(value);
  if (issue !== undefined) return issue;
  throw usageError(
    `${source} is "${printable(value)}", which is not an issue number.`,
    'Give a number such as 232, or "none".',
  );
}

export function isSameWork(written: Identity, current: Identity): boolean {
  return written.issue === current.issue && (written.issue !== noIssue || written.branch === current.branch);
}

export function describeIdentity({ issue, branch }: Identity): string {
  if (issue !== noIssue) return `issue ${formatIssue(issue)}`;
  return `${branch ? `branch ${printable(branch)}` : 'an unnamed branch'} with no issue`;
}

/** The issue of work that has none. */
export const noIssue = 'none';

/** An issue as it is compared: its digits, or `none`. Undefined for anything else. */
export function normaliseIssue(value: string): string | undefined {
  const bare = value.trim().replace(/^#/, '').trim().toLowerCase();
  return bare === noIssue || /^\d+$/.test(bare) ? bare : undefined;
}

export function formatIssue(issue: string): string {
  return issue === noIssue ? noIssue : `#${issue}`;
}

const leadingNumber = /(?:^|\/)(?:(?:issues?|gh)[-_]?)?#?(\d+)(?=$|[-_/])/gi;
const trailingNumber = /[-_]#?(\d+)$/g;

/** The number that opens a part of the name or ends it. A name that offers two numbers names no issue. */
export function issueOfBranch(branch: string): string {
  const matches = [...branch.matchAll(leadingNumber), ...branch.matchAll(trailingNumber)];
  const [first, ...others] = matches.map((match) => match[1]);
  return first !== undefined && others.every((other) => other === first) ? first : noIssue;
}
