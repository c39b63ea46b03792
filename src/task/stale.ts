import { printable } from '../platform/printable.js';
import { parseOwner } from './format.js';
import { describeIdentity, type Identity, isSameWork } from './identity.js';
import { repositoryName, type TaskRepository } from './repository.js';
import { moveTaskFileAside, type StoredTaskFile, taskFilePath } from './storage.js';

/** Why a file is not for the current work, as the rest of a sentence. Undefined when it matches. */
export function whyStale(
  file: StoredTaskFile,
  current: Identity,
  repository: TaskRepository,
): string | undefined {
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
export function retireStaleFile(repository: TaskRepository, reason: string): string {
  const movedTo = moveTaskFileAside(repository);
  return `${taskFilePath} ${reason}. It was moved ${movedTo === undefined ? 'aside' : `to ${movedTo}`}.`;
}
