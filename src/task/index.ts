export type { Identity } from './identity.js';
export { checklistToInject, type Injection } from './inject.js';
export { resumeTask, showTask, startTask } from './project.js';
export type { ResumedTask } from './resume.js';
export type { StartedTask, TaskRequest } from './start.js';
export { taskFilePath } from './storage.js';
