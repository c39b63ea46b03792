import { severities } from '../gate/finding.js';
import { outcomes, type Summary, sum } from '../gate/summary.js';

// The words that the terminal and the HTML report share.

export function summaryFigures(summary: Summary): [name: string, value: string][] {
  const { reviews, approvals, findings, overrides, milliseconds, tokens, calls } = summary;
  const share = tokens.calls < calls ? ` (from ${tokens.calls} of ${calls} calls)` : '';
  return [
    ['Reviews', number(reviews)],
    ['Approvals', number(approvals)],
    ['Findings', number(sum(Object.values(findings).flatMap(Object.values)))],
    ['Overrides', number(overrides.length)],
    ['Review time', duration(milliseconds)],
    [
      'Tokens',
      tokens.calls > 0 ? `${number(tokens.input)} in, ${number(tokens.output)} out${share}` : 'none reported',
    ],
  ];
}

/** A heading row, and one for each severity that has any. Nothing, if none has. */
export function findingsTable({ findings }: Summary): string[][] {
  const rows = severities
    .filter((severity) => outcomes.some((outcome) => findings[severity][outcome] > 0))
    .map((severity) => [severity, ...outcomes.map((outcome) => number(findings[severity][outcome]))]);
  return rows.length > 0 ? [['', ...outcomes], ...rows] : [];
}

function number(amount: number): string {
  return amount.toLocaleString('en-US');
}

function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${(milliseconds / 1000).toFixed(1)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
