export type { SavedContent } from './manifest.js';
export { forgetSaved, readSaved, type SavedReference } from './manifest.js';
export { reportMimeTypes } from './mime.js';
export type { Ask, SaveAnswer, SaveItem, SaveOptions, SaveQuestion } from './request.js';
export { questionBeforeSaving, type SaveResult, saveFile, saveFiles } from './save.js';
