import { usageError } from '../platform/errors.js';
import { renderTaskFile } from './format.js';
import { currentCircumstances, describeIdentity, type Identity, requireIssue } from './identity.js';
import { rememberIssue } from './memory.js';
import { type Plan, readPlan } from './plan.js';
import { type Environment, repositoryName, type TaskRepository } from './repository.js';
import { maxTaskFileKiB, moveTaskFileAside, writeTaskFile } from './storage.js';

export interface TaskRequest {
  /** As typed: `232`, `#232` or `none`. */
  issue: string;
  /** The path of a Markdown plan to take the checklist from. */
  plan?: string | undefined;
  /** By default the plan's title. */
  goal?: string | undefined;
}

export interface StartedTask {
  identity: Identity;
  /** The length of the new checklist. With 0, no file was written. */
  items: number;
  /** Where the previous task file is now, from the top level. */
  movedTo?: string | undefined;
}

/** The first layer: new work starts without the old file, whatever that holds. */
export async function startIn(
  repository: TaskRepository,
  environment: Environment,
  request: TaskRequest,
): Promise<StartedTask> {
  const now = await currentCircumstances(repository, environment);
  const identity = { issue: requireIssue(request.issue, 'The issue'), branch: now.branch };
  const plan: Plan = request.plan === undefined ? { checklist: [] } : readPlan(request.plan);
  const text = renderTaskFile({
    ...identity,
    goal: request.goal || plan.title || describeIdentity(identity),
    checklist: plan.checklist,
    repository: repositoryName(repository),
    generated: new Date(),
  });
  if (Buffer.byteLength(text) > maxTaskFileKiB * 1024) {
    throw usageError(`The checklist is over ${maxTaskFileKiB} KiB.`, 'Shorten its lines in the plan.');
  }

  // The issue goes first: after a crash here, the other layers see that the old file is stale.
  rememberIssue(repository, identity.issue, now);
  const movedTo = moveTaskFileAside(repository);
  if (plan.checklist.length > 0) writeTaskFile(repository, text);
  return { identity, items: plan.checklist.length, movedTo };
}
