import path from 'node:path';
import type { Place } from '../check/session.js';
import { findRepository } from '../git/repository.js';
import { usageError } from '../platform/errors.js';
import { currentIdentity, type Identity } from './identity.js';
import type { ResumedTask } from './inject.js';
import { checklistToInject, type Injection, resumeIn } from './inject.js';
import type { Environment, TaskRepository } from './repository.js';
import { type StartedTask, startIn, type TaskRequest } from './start.js';

/** `task start`. A relative `plan` counts from `cwd`. */
export async function startTask(request: TaskRequest & Place): Promise<StartedTask> {
  const plan = request.plan === undefined ? undefined : path.resolve(request.cwd ?? '', request.plan);
  return startIn(...(await worktreeAt(request)), { ...request, plan });
}

export async function resumeTask(place: Place = {}): Promise<ResumedTask> {
  return resumeIn(...(await worktreeAt(place)));
}

/** What a reviewer or an agent would be given now. */
export async function showTask(place: Place = {}): Promise<Injection & { identity: Identity }> {
  const worktree = await worktreeAt(place);
  return { identity: await currentIdentity(...worktree), ...(await checklistToInject(...worktree)) };
}

async function worktreeAt({
  cwd = process.cwd(),
  env = process.env,
}: Place): Promise<[TaskRepository, Environment]> {
  const repository = await findRepository({ cwd, env });
  if (!repository.hasWorktree) {
    throw usageError('There is no worktree here to hold a task file.', 'Change to one.');
  }
  return [repository, env];
}
