import { type Severity, severities } from './finding.js';
import type { Cost } from './record.js';

/** One call of a reviewer, or one approval. */
export interface Call extends Omit<Cost, 'tools'> {
  /** `ROUND-CALL`, the same in a clone's records and in every receipt that tells of it. */
  id: string;
  reviewer: string;
  time: number;
  isApproval?: true;
  /** The findings that were new in its answer. */
  raised?: string[];
}

export const outcomes = ['open', 'resolved', 'overridden', 'dismissed', 'deferred'] as const;

export type Outcome = (typeof outcomes)[number];

/** One record's or receipt's word on a finding. */
export interface Mention {
  id: string;
  severity: Severity;
  file?: string;
  outcome: Outcome;
  /** Who gave it that outcome. */
  by?: string;
  time: number;
}

/** What was done, as one source tells it. Sources overlap. */
export interface Activity {
  calls: Call[];
  mentions: Mention[];
}

export interface Summary {
  /** Rounds, once for each reviewer that was asked. */
  reviews: number;
  approvals: number;
  /** By severity, then by what has become of them so far. */
  findings: Record<Severity, Record<Outcome, number>>;
  /** The findings that were closed with no fix, the oldest first. */
  overrides: (Omit<Mention, 'time'> & { at: string })[];
  /** The reviewers' own time. Calls that ran side by side are added up. */
  milliseconds: number;
  /** Of the `calls` that reported any. */
  tokens: { input: number; output: number; calls: number };
  calls: number;
}

/** Counts each call and each finding once, however many sources tell of it. */
export function totalUp(sources: Activity[], since = 0): Summary {
  const all = earliestOf(
    sources.flatMap(({ calls }) => calls),
    ({ id }) => id,
  );
  const mentions = earliestOf(
    sources.flatMap((source) => source.mentions),
    ({ id, outcome }) => `${id} ${outcome}`,
  );
  const isRecent = ({ time }: { time: number }): boolean => time >= since;
  const calls = all.filter((call) => isRecent(call) && !call.isApproval);
  const tokens = calls.flatMap((call) => call.tokens ?? []);
  return {
    reviews: roundsIn(calls),
    approvals: roundsIn(all.filter((call) => isRecent(call) && call.isApproval)),
    findings: tabulate(raisedSince(all, mentions, since)),
    overrides: mentions
      .filter((mention) => isRecent(mention) && mention.outcome !== 'open' && mention.outcome !== 'resolved')
      .map(({ time, ...mention }) => ({ ...mention, at: new Date(time).toISOString() })),
    milliseconds: sum(calls.map(({ milliseconds }) => milliseconds)),
    tokens: {
      input: sum(tokens.map(({ input }) => input)),
      output: sum(tokens.map(({ output }) => output)),
      calls: tokens.length,
    },
    calls: calls.length,
  };
}

export function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

/** The first of each kind, the oldest first. */
function earliestOf<Item extends { time: number }>(items: Item[], kindOf: (item: Item) => string): Item[] {
  const first = new Map<string, Item>();
  for (const item of items.toSorted((a, b) => a.time - b.time)) {
    if (!first.has(kindOf(item))) first.set(kindOf(item), item);
  }
  return [...first.values()];
}

function roundsIn(calls: Call[]): number {
  return new Set(calls.map(({ id, reviewer }) => `${id.split('-')[0]} ${reviewer}`)).size;
}

/** The last word on each. An end outweighs a source that has not heard of it. */
function raisedSince(calls: Call[], mentions: Mention[], since: number): Mention[] {
  const raisings = calls.flatMap(({ raised = [], time }) => raised.map((id) => ({ id, time })));
  const older = new Set([...raisings, ...mentions].filter(({ time }) => time < since).map(({ id }) => id));
  const last = new Map<string, Mention>();
  for (const mention of mentions) {
    if (mention.outcome !== 'open' || !last.has(mention.id)) last.set(mention.id, mention);
  }
  return [...last.values()].filter(({ id }) => !older.has(id));
}

function tabulate(findings: Mention[]): Summary['findings'] {
  const rowOf = (severity: Severity): [Outcome, number][] =>
    outcomes.map((outcome) => [
      outcome,
      findings.filter((one) => one.severity === severity && one.outcome === outcome).length,
    ]);
  const rows = severities.map((severity) => [severity, Object.fromEntries(rowOf(severity))]);
  return Object.fromEntries(rows);
}
