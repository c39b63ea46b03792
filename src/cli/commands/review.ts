import { type Approval, approve } from '../../commands/approve.js';
import type { ReviewPlan } from '../../commands/review.js';
import { planReview, review } from '../../commands/review.js';
import type { ScopeFlags } from '../../commands/scope.js';
import { scopeOf } from '../../commands/scope.js';
import { describeFinding, listCut, paragraphs } from '../../messages/lists.js';
import type { ExitCode } from '../../platform/errors.js';
import { exitCodes } from '../../platform/errors.js';
import { printable, printableLines } from '../../platform/printable.js';
import { writeResult } from '../../platform/process.js';
import { count } from '../../platform/words.js';
import { type JsonFlag, withJson, withScope } from '../options.js';
import { paint, printJson, printStatus } from '../output.js';
import type { AddCommands } from '../program.js';
import { withProgress } from '../progress.js';
import { askYesOrNo, page } from '../terminal.js';

export const addReviewCommands: AddCommands = (program, act) => {
  withJson(withScope(program.command('review')))
    .description('show the reviewer what is not covered')
    .argument('[path...]', 'only these files or folders')
    .option('-m, --message <text>', 'tell the reviewer what the work is for')
    .option('--dry-run', 'list what would be sent, and to whom')
    .option('--no-format', 'let the formatter change no file')
    .option('--offline', 'fetch no receipts')
    .action(act(runReview));

  withScope(program.command('approve'))
    .description('read the diff yourself and confirm it (needs a person)')
    .argument('[path...]', 'only these files or folders')
    .option('--note <text>', 'why, for the log')
    .action(
      act((paths: string[], flags: ScopeFlags & { note?: string }) =>
        printStatus(approve({ scope: scopeOf(flags), paths, note: flags.note, confirm }), {}),
      ),
    );
};

async function runReview(
  paths: string[],
  flags: ScopeFlags & JsonFlag & { dryRun?: boolean; offline?: boolean; format: boolean; message?: string },
): Promise<ExitCode> {
  const request = {
    scope: scopeOf(flags),
    paths,
    format: flags.format,
    offline: flags.offline,
    message: flags.message,
  };
  if (!flags.dryRun)
    return printStatus(
      withProgress((onProgress) => review({ ...request, onProgress })),
      flags,
    );
  const plan = await planReview(request);
  if (flags.json) printJson(plan);
  else writeResult(describeReviewPlan(plan));
  return exitCodes.done;
}

function describeReviewPlan({ calls, tools, withheld }: ReviewPlan): string {
  const total = calls.reduce((sum, { bytes }) => sum + bytes, 0);
  return paragraphs(
    calls.length === 0
      ? 'Nothing would be sent.'
      : `${count(calls.length, 'call')}, ${count(total, 'byte')}.`,
    ...calls.map(({ reviewers, files, bytes }) => {
      const who = reviewers.map(printable).join(', or else ') || 'a reviewer, once one is installed';
      return `To ${who}, ${count(bytes, 'byte')}:\n${listCut(files, files.length, printable)}`;
    }),
    tools && 'The reviewer could also read tracked files, apart from secrets.',
    withheld.length > 0 &&
      `Not sent, and for a person to approve:\n${listCut(withheld, withheld.length, printable)}`,
  );
}

export function confirm({ diff, files, findings }: Approval): Promise<boolean> {
  page(
    paragraphs(
      printableLines(diff)
        .trimEnd()
        .replace(/^(diff --git|@@|[+-]).*/gm, colourLine),
      ...findings.map((finding) => describeFinding(finding, paint)),
    ),
  );
  const overriding = findings.length > 0 ? `, and override ${count(findings.length, 'finding')}` : '';
  return askYesOrNo(`Approve the changes to ${count(files, 'file')}${overriding}?`);
}

function colourLine(line: string, start: string): string {
  const colours = { '+': 'green', '-': 'red', '@@': 'dim' } as const;
  return paint(start in colours ? colours[start as keyof typeof colours] : 'bold', line);
}
