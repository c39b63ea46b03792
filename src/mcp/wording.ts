import { describeNext, paragraphs } from '../messages/lists.js';
import { describeStatus } from '../messages/status.js';
import type { StatusReport } from '../messages/status-report.js';
import { printable } from '../platform/printable.js';

/** The arguments by which a tool call says what it is about. */
export interface Target {
  staged?: boolean;
  commit?: string;
  range?: string;
  plan?: string;
  paths?: string[];
}

const reviewCommand = /(?:^review-gate|\/bin\/review-gate|\/cli\.cjs)'? review(?: |$)/;

/** The verdict as `status` prints it, but with a tool for the next step: a sandboxed shell cannot run a review. */
export function describeVerdict(report: StatusReport, target: Target, top: string): string {
  return paragraphs(
    describeStatus({ ...report, next: null }).trimEnd(),
    nextStep(report, target),
    ...report.warnings.map(printable),
    `Worktree: ${printable(top)}`,
  );
}

/** Rewords the remedies that name a command which is also a tool. */
export function inToolWords(message: string): string {
  return message
    .replace(/(List the open ones): .*/, '$1 with the `findings` tool.')
    .replace('add --staged or --commit REV', 'pass `staged` or `commit`')
    .replace('`ledger list --all`', 'the `ledger_list` tool, with `all`');
}

/** What was done, and then anything to beware of. */
export function withWarnings(text: string, warnings: string[]): string {
  return paragraphs(text.trimEnd(), ...warnings.map((warning) => `Warning: ${warning}`));
}

function nextStep(
  { advice, next }: StatusReport,
  { staged, commit, range, plan, paths }: Target,
): string | undefined {
  if (!advice || !next) return undefined;
  if (!reviewCommand.test(next)) return describeNext(`${advice}. Ask the user to run`, next);
  // The fix for a commit is made in the worktree, and then the command names no commit.
  const given = JSON.stringify({
    staged,
    commit: next.includes(' --commit ') ? commit : undefined,
    range,
    plan,
    paths,
  });
  const inTools = advice.replace(/`.* dispute F-.*`/, 'call the `dispute` tool');
  return `${inTools}: call the \`review\` tool${given === '{}' ? '' : ` with ${given}`}.`;
}
