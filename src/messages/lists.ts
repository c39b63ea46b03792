import { isSatisfied } from '../gate/verdict.js';
import { mostUntracked } from '../gate/withheld.js';
import { printable, printableLines } from '../platform/printable.js';
import { count, indent } from '../platform/words.js';
import type { ChangeReport, FindingReport } from './status-report.js';

/** Colours a word. Refusals use none: git and agents relay them. */
export type Paint = (colour: 'red' | 'green' | 'yellow' | 'dim' | 'bold', text: string) => string;

export const plain: Paint = (_, text) => text;

const states = {
  exempt: ['dim', 'exempt'],
  covered: ['green', 'reviewed'],
  unreviewed: ['red', 'unreviewed'],
  'below-floor': ['yellow', 'needs another pass'],
  findings: ['red', 'has findings'],
  'needs-approval': ['yellow', 'needs a person'],
} as const;

export const withheldReasons = {
  secret: 'may hold a secret',
  'too-large': 'too large to show',
  hidden: 'git is told to hide it; stage it for a review',
  crowded: `more than ${mostUntracked} files; stage them for a review`,
} as const;

const bases = {
  reviewed: 'reviewed',
  trusted: 'trusted',
  part: 'part of a change',
  format: 'format only',
  version: 'version only',
} as const;

export function listChanges(all: ChangeReport[], most: number, paint: Paint = plain): string {
  const changes = joinRenames(all);
  const labelOf = ({ state, basis }: ChangeReport): string => (basis ? bases[basis] : states[state][1]);
  const width = Math.max(...changes.slice(0, most).map((change) => labelOf(change).length));
  return listCut(changes, most, (change) => {
    const { path, state, kind, debt, withheld, renamedFrom } = change;
    const what = renamedFrom ? `renamed from ${printable(renamedFrom)}` : kind !== 'modified' && kind;
    const notes = [
      what,
      printable(describeOwed(change)),
      debt && 'debt',
      withheld && withheldReasons[withheld],
    ].filter(Boolean);
    return `${paint(states[state][0], labelOf(change).padEnd(width))}  ${printable(path)}${notes.length > 0 ? paint('dim', ` (${notes.join(', ')})`) : ''}`;
  });
}

/** A rename is one change, unless its deletion is the half that stands in the way. */
export function joinRenames(changes: ChangeReport[]): ChangeReport[] {
  const moved = new Map(changes.map((change) => [change.renamedFrom, change]));
  return changes.filter(({ path, state }) => {
    const other = moved.get(path);
    return !other || (other.state !== state && !isSatisfied({ state }));
  });
}

/** Whom the rules still want to hear from about a change. Empty if that is nobody in particular. */
export function describeOwed({
  owedBy = [],
  approvals = [],
}: Pick<ChangeReport, 'owedBy' | 'approvals'>): string {
  const reviews = owedBy.length > 0 ? [`needs a review by ${owedBy.join(' and ')}`] : [];
  const people = approvals.map(({ approvals: needed, approvers, approvedBy }) => {
    const others = approvers?.filter((name) => !approvedBy.includes(name.toLowerCase()));
    const more = count(needed - approvedBy.length, approvedBy.length > 0 ? 'more approval' : 'approval');
    const given = approvedBy.length > 0 ? `, after ${approvedBy.toSorted().join(' and ')}` : '';
    return `needs ${more}${others ? ` from ${others.join(' or ')}` : ''}${given}`;
  });
  return [...new Set([...reviews, ...people])].join('; ');
}

/** An indented list, cut with a count. */
export function listCut<Entry>(entries: Entry[], most: number, describe: (entry: Entry) => string): string {
  const rest = entries.length > most ? [`… and ${entries.length - most} more`] : [];
  return indent([...entries.slice(0, most).map(describe), ...rest].join('\n'));
}

export function findingLine(
  { id, severity, file, line, title, blocking }: FindingReport,
  paint: Paint = plain,
): string {
  const where = file === undefined ? '' : `  ${printable(file)}${line ? `:${line}` : ''}`;
  return `${id}  ${paint(blocking ? 'red' : 'yellow', severity)}${where}  ${paint('bold', printable(title))}`;
}

export function describeFinding(finding: FindingReport, paint: Paint = plain): string {
  const excerpt = finding.excerpt && paint('dim', printableLines(finding.excerpt));
  const body = [printableLines(finding.detail), excerpt]
    .filter(Boolean)
    .map((part) => indent(part as string, 4));
  return [findingLine(finding, paint), ...body].join('\n');
}

/** Why these changes are not covered, as in "2 changes are unreviewed". */
export function causeOf(changes: ChangeReport[]): string {
  const causes = [
    ['unreviewed', 'is unreviewed', 'are unreviewed'],
    ['findings', 'has blocking findings', 'have blocking findings'],
    ['below-floor', 'needs another pass', 'need another pass'],
    ['needs-approval', "needs a person's approval", "need a person's approval"],
  ] as const;
  const parts = causes.flatMap(([state, one, many]) => {
    const amount = joinRenames(changes).filter((change) => change.state === state).length;
    return amount === 0 ? [] : [`${count(amount, 'change')} ${amount === 1 ? one : many}`];
  });
  return parts.join(', ');
}

/** Joins what there is to say, with a blank line between the parts. */
export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

export function describeNext(advice: string, command: string): string {
  return `${printableLines(advice)}:\n  ${printable(command)}`;
}
