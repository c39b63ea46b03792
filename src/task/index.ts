export type { Identity } from './identity.js';
export type { ResumedTask } from './inject.js';
export { checklistToInject, type Injection } from './inject.js';
export { resumeTask, showTask, startTask } from './project.js';
export type { StartedTask, TaskRequest } from './start.js';
export { taskFilePath } from './storage.js';
