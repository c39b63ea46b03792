import { excludeFromGit } from '../git/exclude.js';
import { currentIdentity, type Identity } from './identity.js';
import type { Environment, TaskRepository } from './repository.js';
import { retireStaleFile, whyStale } from './stale.js';
import { readTaskFile, taskFilePath } from './storage.js';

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
