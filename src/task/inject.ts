import { toGateError } from '../platform/errors.js';
import { printable, printableLines } from '../platform/printable.js';
import { currentIdentity } from './identity.js';
import type { Environment, TaskRepository } from './repository.js';
import { retireStaleFile, whyStale } from './stale.js';
import { readTaskFile, taskFilePath } from './storage.js';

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
