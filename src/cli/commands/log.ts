import { InvalidArgumentError } from 'commander';
import { listCut, paragraphs } from '../../messages/lists.js';
import { exitCodes } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { writeResult } from '../../platform/process.js';
import { count, indent } from '../../platform/words.js';
import { type LogEntry, log } from '../../review/log.js';
import { type JsonFlag, withJson } from '../options.js';
import { paint, printJson } from '../output.js';
import type { AddCommands } from '../program.js';

export const addLogCommand: AddCommands = (program, act) => {
  withJson(program.command('log'))
    .description('list the latest rounds of review, approvals and dismissals')
    .option('-n, --limit <count>', 'how many', toCount, 20)
    .action(
      act(async ({ limit, json }: JsonFlag & { limit: number }) => {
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
    [verbs[kind], reviewer].filter(Boolean).join(' '),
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
