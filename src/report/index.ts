export { buildReport, type ReportOptions } from './build.js';
export { type ReportFormat, renderReport, reportFormats } from './render.js';
export type { Report, ReportedFile, ReportedFinding } from './report.js';
export { questionBeforeSavingReport, readSavedReport, type SaveRequest, saveReport } from './save.js';
