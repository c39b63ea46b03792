import { printable } from '../platform/printable.js';
import type { Identity } from './identity.js';
import { formatIssue, noIssue, normaliseIssue } from './identity.js';
import { proseLines, sectionLines } from './markdown.js';

export interface TaskFile {
  goal: string;
  checklist: string[];
  issue: string;
  branch: string;
  repository: string;
  generated: Date;
}

/** Whom a task file was written for. Files of other tools name no repository. */
export interface Owner extends Identity {
  repositories: string[];
}

export function renderTaskFile(task: TaskFile): string {
  const lines = [
    `# Pipeline Tasks — ${task.goal.replace(/\s+/g, ' ').trim()}`,
    '',
    '## Implementation Checklist',
    ...task.checklist.map((item) => item.replaceAll('\t', '    ')),
    '',
    '## Context',
    '- Pipeline: standard',
    `- Repository: ${task.repository}`,
    `- Branch: ${task.branch}`,
    `- Issue: ${formatIssue(task.issue)}`,
    `- Generated: ${task.generated.toISOString().replace(/\.\d+Z$/, 'Z')}`,
  ];
  return lines.map((line) => `${printable(line)}\n`).join('');
}

/** The one reader of task files. `malformed` completes the sentence "The file is malformed: …". */
export function parseOwner(text: string): Owner | { malformed: string } {
  if (text.includes('\0')) return { malformed: 'it is not UTF-8 text' };
  const lines = proseLines(text);
  const context = sectionLines(lines, 'Context');
  const field = (name: string): string[] => {
    const inContext = fieldValues(context, name);
    return inContext.length > 0 ? inContext : fieldValues(lines, name);
  };

  const issues = new Set(field('Issue').map(normaliseIssue));
  const [issue] = issues;
  if (issues.size === 0) return { malformed: 'it has no "- Issue:" line' };
  if (issue === undefined || issues.has(undefined)) {
    return { malformed: 'its issue is neither a number nor "none"' };
  }
  if (issues.size > 1) return { malformed: 'its issue lines conflict' };

  const branches = new Set(field('Branch'));
  const [branch] = branches;
  if (issue === noIssue && branches.size > 1) return { malformed: 'its branch lines conflict' };
  return { issue, branch, repositories: field('Repository') };
}

function fieldValues(lines: string[], name: string): string[] {
  const label = new RegExp(`^-?[\\t\\p{Zs}]*${name}:`, 'iu');
  return lines.filter((line) => label.test(line)).map((line) => line.replace(label, '').trim());
}
