export { currentIdentity, describeIdentity, type Identity } from './identity.js';
export { checklistToInject, type Injection } from './inject.js';
export type { Environment, TaskRepository } from './repository.js';
export { type ResumedTask, resumeTask } from './resume.js';
export { type StartedTask, startTask, type TaskRequest } from './start.js';
export { taskFilePath, taskPathsExcludedFromGit } from './storage.js';
