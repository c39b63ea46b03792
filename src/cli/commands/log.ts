import { InvalidArgumentError, Option } from 'commander';
import {
  type LogSummary,
  type SummaryOptions,
  summarizeLog,
  summarySources,
} from '../../commands/summary.js';
import { listCut, paragraphs } from '../../messages/lists.js';
import { findingsTable, summaryFigures } from '../../messages/summary.js';
import { type ExitCode, exitCodes, usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { writeResult } from '../../platform/process.js';
import { count, indent } from '../../platform/words.js';
import { type LogEntry, log } from '../../review/log.js';
import { type JsonFlag, withJson } from '../options.js';
import { paint, printJson, warn } from '../output.js';
import type { AddCommands } from '../program.js';

interface Flags extends JsonFlag, Pick<SummaryOptions, 'since' | 'from'> {
  limit: number;
  summary?: boolean;
}

export const addLogCommand: AddCommands = (program, act) => {
  withJson(program.command('log'))
    .description('list the latest rounds of review, approvals and dismissals')
    .option('-n, --limit <count>', 'how many', toCount, 20)
    .addOption(
      new Option('--summary', 'total reviews, findings, overrides, time and tokens').conflicts('limit'),
    )
    .option('--since <date>', 'with --summary: from this day (YYYY-MM-DD) or time on')
    .addOption(
      new Option('--from <source>', 'with --summary: count only this (default: both)').choices(
        summarySources,
      ),
    )
    .action(
      act(async ({ limit, json, summary, since, from }: Flags) => {
        if (summary) return printSummary(await summarizeLog({ since, from }), json);
        if (since !== undefined || from) throw usageError('--since and --from go with --summary.');
        const entries = await log({ limit });
        if (json) {
          printJson(entries);
        } else {
          writeResult(entries.length > 0 ? paragraphs(...entries.map(describeEntry)) : 'No reviews yet.\n');
        }
        return exitCodes.done;
      }),
    );
};

function toCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

const verbs: Record<LogEntry['kind'], string> = {
  review: 'reviewed by',
  approve: 'approved by',
  script: 'reviewed outside, by a',
  tool: 'reviewed by the tool',
  subagent: 'reviewed by the subagent',
  dismiss: 'dismissed',
  defer: 'deferred',
};

function describeEntry(entry: LogEntry): string {
  const { at, kind, reviewer, worktree, files, findings, resolved, note, milliseconds, bytes, tokens } =
    entry;
  const facts = [
    [verbs[kind], reviewer, entry.by && `by ${entry.by}`].filter(Boolean).join(' '),
    worktree && `in ${worktree}`,
    milliseconds !== undefined && `${(milliseconds / 1000).toFixed(1)} s`,
    bytes !== undefined && `${count(bytes, 'byte')} sent`,
    tokens && `${tokens.input} tokens in, ${tokens.output} out`,
  ];
  const lines = [
    `${paint('bold', at.replace(/\.\d+Z$/, 'Z'))}  ${printable(facts.filter(Boolean).join(', '))}`,
    listCut(files, 5, printable),
    entry.tools && indent(describeToolUse(entry.tools)),
    listCut(findings, 10, ({ id, severity, title }) => `${id}  ${severity}  ${printable(title)}`),
    resolved.length > 0 && indent(`resolved: ${resolved.join(', ')}`),
    note && indent(`note: ${printable(note)}`),
  ];
  return lines.filter(Boolean).join('\n');
}

function describeToolUse({ calls, bytes, files, patterns }: NonNullable<LogEntry['tools']>): string {
  const lines = [
    `${count(calls, 'tool call')}, ${count(bytes, 'more byte')} sent`,
    listCut(files, 10, (file) => `read ${printable(file)}`),
    listCut(patterns, 5, (pattern) => `searched for ${printable(pattern)}`),
  ];
  return lines.filter(Boolean).join('\n');
}

const mostOverrides = 50;

function printSummary(summary: LogSummary, json?: boolean): ExitCode {
  warn(summary.warnings);
  if (json) printJson(summary);
  else writeResult(describeSummary(summary));
  return exitCodes.done;
}

function describeSummary(summary: LogSummary): string {
  const { since, clone, receipts, overrides } = summary;
  const sources = [clone && 'this clone', receipts && count(receipts.valid, 'receipt')].filter(Boolean);
  const figures = summaryFigures(summary).map(([name, value]) => `${name.padEnd(13)}${value}`);
  const table = findingsTable(summary).map(
    ([name = '', ...cells]) => name.padEnd(7) + cells.map((cell) => cell.padStart(12)).join(''),
  );
  const describeOverride = ({ at, id, severity, file, outcome, by }: (typeof overrides)[number]): string =>
    printable(
      [at.slice(0, 10), id, severity, file, by ? `${outcome} by ${by}` : outcome].filter(Boolean).join('  '),
    );
  const { rejected = 0, withoutCalls = 0 } = receipts ?? {};
  return paragraphs(
    paint('bold', `From ${sources.join(' and ')}${since ? `, since ${since.replace(/\.\d+Z$/, 'Z')}` : ''}`),
    indent(figures.join('\n')),
    table.length > 0 && indent(table.join('\n')),
    overrides.length > 0 &&
      `Closed without a fix:\n${listCut(overrides.toReversed(), mostOverrides, describeOverride)}`,
    withoutCalls > 0 && `${count(withoutCalls, 'older receipt')} did not state reviews, time or tokens.`,
    rejected > 0 && `Left out: ${count(rejected, 'receipt')} that no listed key has validly signed.`,
  );
}
