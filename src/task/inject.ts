import { excludeFromGit } from '../git/exclude.js';
import { toGateError } from '../platform/errors.js';
import { printable, printableLines } from '../platform/printable.js';
import { parseOwner } from './format.js';
import { currentIdentity, describeIdentity, type Identity, isSameWork } from './identity.js';
import { type Environment, repositoryName, type TaskRepository } from './repository.js';
import { moveTaskFileAside, readTaskFile, type StoredTaskFile, taskFilePath } from './storage.js';

/** At most one of the two is present. Both are safe to print. */
export interface Injection {
  checklist?: string;
  warning?: string;
}

/**
 * The third layer: the task file's text for a prompt or an agent's context, only if it is for the current
 * work. It never throws, because the work goes on without a checklist.
 */
export async function checklistToInject(
  repository: TaskRepository,
  environment: Environment,
): Promise<Injection> {
  try {
    const file = readTaskFile(repository);
    if (file === undefined || ('text' in file && file.text.trim() === '')) return {};

    const reason = whyStale(file, await currentIdentity(repository, environment), repository);
    if (reason !== undefined) return { warning: retireStaleFile(repository, reason) };
    return 'text' in file ? { checklist: printableLines(file.text.replace(/\r\n?/g, '\n')) } : {};
  } catch (error) {
    const { message, remedy = '' } = toGateError(error);
    return { warning: printable(`${taskFilePath} was left out. ${message} ${remedy}`.trimEnd()) };
  }
}

export interface ResumedTask {
  identity: Identity;
  /** Whether there is a task file for this work. */
  kept: boolean;
  warning?: string;
}

/** The second layer: work that is taken up again keeps its own file and no other. */
export async function resumeIn(repository: TaskRepository, environment: Environment): Promise<ResumedTask> {
  const identity = await currentIdentity(repository, environment);
  const file = readTaskFile(repository);
  if (file === undefined) return { identity, kept: false };

  const reason = whyStale(file, identity, repository);
  if (reason !== undefined) return { identity, kept: false, warning: retireStaleFile(repository, reason) };
  // Another tool may have written it.
  excludeFromGit(repository.commonDir, taskFilePath);
  return { identity, kept: true };
}

/** Why a file is not for the current work, as the rest of a sentence. Undefined when it matches. */
function whyStale(file: StoredTaskFile, current: Identity, repository: TaskRepository): string | undefined {
  if ('unreadable' in file) return `is malformed: ${file.unreadable}`;
  const owner = parseOwner(file.text);
  if ('malformed' in owner) return `is malformed: ${owner.malformed}`;

  const here = repositoryName(repository);
  const elsewhere = owner.repositories.find((name) => name !== here);
  if (elsewhere === undefined && isSameWork(owner, current)) return undefined;

  const written = describeIdentity(owner) + (elsewhere === undefined ? '' : ` in ${printable(elsewhere)}`);
  const now = describeIdentity(current) + (elsewhere === undefined ? '' : ` in ${here}`);
  return `was written for ${written}, but the current work is ${now}`;
}

/** Moves a stale file aside, and returns the warning that says so. */
function retireStaleFile(repository: TaskRepository, reason: string): string {
  const movedTo = moveTaskFileAside(repository);
  return `${taskFilePath} ${reason}. It was moved ${movedTo === undefined ? 'aside' : `to ${movedTo}`}.`;
}
