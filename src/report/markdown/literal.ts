import { printable, printableLines } from '../../platform/printable.js';

// A forge finds mentions, issue numbers and addresses even in escaped text. Only code is left alone.

/** Foreign text within a line. */
export function code(text: string): string {
  const content = shortenRuns(printable(text)).trim() || '(blank)';
  const marks = '`'.repeat(longestRun(content) + 1);
  const pad = content.includes('`') ? ' ' : '';
  return marks + pad + content + pad + marks;
}

/** Foreign text as a block. It must stand at the top level, where no indentation can end it. */
export function fenced(text: string, language: 'text' | 'diff'): string {
  const content = shortenRuns(printableLines(text));
  const marks = '`'.repeat(Math.max(3, longestRun(content) + 1));
  return `${marks}${language}\n${content}\n${marks}`;
}

/** Parsers cap the length of a delimiter, so no run of backticks may call for a long one. */
function shortenRuns(text: string): string {
  return text.replace(/`{32}(?=`)/g, '$& ');
}

function longestRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
