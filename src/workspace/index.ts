export { forgetSaved, type SavedReference } from './manifest.js';
export { reportMimeTypes } from './mime.js';
export type { Ask, SaveAnswer, SaveQuestion } from './question.js';
export { readSaved, type SavedContent } from './read.js';
export type { SaveItem, SaveOptions } from './request.js';
export { questionBeforeSaving, type SaveResult, saveFile, saveFiles } from './save.js';
