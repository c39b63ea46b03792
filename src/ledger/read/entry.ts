import { trim, words } from '../text.js';
import { type Block, fieldValues, lastFilledLine } from './blocks.js';

export type Status = 'open' | 'done' | 'malformed';

/** Texts are as the file has them: pass them through `printable` before they reach a terminal. */
export interface Entry {
  id: string;
  title: string;
  status: Status;
  legacy: false;
  severity: Severity | null;
  location: string;
  origin: string;
  sourceSpec: string;
  reason: string;
  /** Where the heading is, counting from 1. */
  line: number;
  /** The whole entry, prose and unknown fields included. */
  text: string;
}

const severityLine =
  /^[ \t]*(?:[-*][ \t]+)?(?:\*\*)?(?:severity|priority):[ \t]*(?:\*\*[ \t]*)?([\p{L}\d]+)/iu;

export function toEntry(block: Block): Entry {
  const { id, title, heading, body } = block;
  const filled = body.slice(0, lastFilledLine(block).number - heading.number);
  return {
    id,
    title,
    status: statusOf(block),
    legacy: false,
    severity: severityOf(block),
    location: field(block, 'location') || 'n/a',
    origin: field(block, 'origin'),
    sourceSpec: field(block, 'source_spec').replace(/^`(.*)`$/s, '$1'),
    reason: field(block, 'reason'),
    line: heading.number,
    text: [heading, ...filled].map(({ text }) => text).join('\n'),
  };
}

export function statusOf(block: Block): Status {
  const [word] = words(field(block, 'status'));
  return word === 'open' || word === 'done' ? word : 'malformed';
}

function field(block: Block, name: string): string {
  return trim(fieldValues(block, name)[0] ?? '');
}

function severityOf({ body }: Block): Severity | null {
  for (const { text, fenced } of body) {
    const word = !fenced && severityLine.exec(text)?.[1];
    if (word) return toSeverity(word) ?? null;
  }
  return null;
}

export const severities = ['critical', 'high', 'medium', 'low'] as const;

export type Severity = (typeof severities)[number];

const aliases: Record<Severity, string[]> = {
  critical: ['blocker'],
  high: ['major'],
  medium: ['med', 'moderate'],
  low: ['minor', 'trivial', 'nit'],
};

/** The severity that a word or one of its aliases stands for, in any case. */
export function toSeverity(word: string): Severity | undefined {
  const lower = word.toLowerCase();
  return severities.find((severity) => severity === lower || aliases[severity].includes(lower));
}
