import { printable } from '../platform/printable.js';
import { toHtml } from './html/page.js';
import { toMarkdown } from './markdown/document.js';
import type { Report } from './report.js';
import { toSarif } from './sarif.js';

export const reportFormats = ['md', 'json', 'sarif', 'html'] as const;

export type ReportFormat = (typeof reportFormats)[number];

const renderers: Record<ReportFormat, (report: Report) => string> = {
  md: toMarkdown,
  json: toJson,
  sarif: (report) => toJson(toSarif(report)),
  html: toHtml,
};

/** In every format, reviewers' words and file names stay text, and the result is safe to print. */
export function renderReport(report: Report, format: ReportFormat): string {
  return renderers[format](report);
}

function toJson(value: object): string {
  return `${JSON.stringify(value, null, 2).split('\n').map(printable).join('\n')}\n`;
}
