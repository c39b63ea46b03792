import fs from 'node:fs';
import { errorCode, usageError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';
import { parseHeading, proseLines, sectionLines } from './markdown.js';

export interface Plan {
  title?: string | undefined;
  checklist: string[];
}

const maxPlanBytes = 4 * 1024 * 1024;
const maxItems = 20;
const checkbox = /^\s*(?:[-*+]|\d+[.)])\s+\[[ xX]\]\s+\S/;

/** The checklist is the plan's `Task Checklist` section, else the checkboxes of the whole plan. */
export function readPlan(file: string): Plan {
  const lines = proseLines(readText(file));
  const inSection = checkboxes(sectionLines(lines, 'Task Checklist'));
  return {
    title: lines.map(parseHeading).find((heading) => heading?.level === 1)?.title,
    checklist: inSection.length > 0 ? inSection : checkboxes(lines),
  };
}

function checkboxes(lines: string[]): string[] {
  return lines
    .filter((line) => checkbox.test(line))
    .slice(0, maxItems)
    .map((line) => line.trimEnd());
}

function readText(file: string): string {
  const refusal = (cause: string): Error =>
    usageError(
      `The plan ${printable(file)} ${cause}.`,
      'Name a Markdown file of up to 4 MiB, saved as UTF-8.',
    );
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) throw refusal('is not a regular file');
    if (stats.size > maxPlanBytes) throw refusal('is too large');
    const text = new TextDecoder().decode(fs.readFileSync(file));
    if (text.includes('\0')) throw refusal('is not UTF-8 text');
    return text;
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    throw refusal(code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`);
  }
}
