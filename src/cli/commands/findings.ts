import { dismiss, dispute } from '../../commands/findings.js';
import { listFindings } from '../../commands/hand-over.js';
import type { ScopeFlags } from '../../commands/scope.js';
import { scopeOf } from '../../commands/scope.js';
import { describeFinding, paragraphs } from '../../messages/lists.js';
import { exitCodes } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { writeResult } from '../../platform/process.js';
import { type JsonFlag, withJson, withScope } from '../options.js';
import { paint, printJson, printStatus, warn } from '../output.js';
import type { AddCommands } from '../program.js';
import { withProgress } from '../progress.js';

export const addFindingCommands: AddCommands = (program, act) => {
  withJson(withScope(program.command('findings')))
    .description('list the open findings')
    .action(
      act(async (flags: ScopeFlags & JsonFlag) => {
        const { findings, warnings } = await listFindings({ scope: scopeOf(flags) });
        warn(warnings);
        if (flags.json) printJson(findings);
        else if (findings.length === 0) writeResult('No open findings.\n');
        else writeResult(paragraphs(...findings.map((finding) => describeFinding(finding, paint))));
        return findings.some(({ blocking }) => blocking) ? exitCodes.unsatisfied : exitCodes.done;
      }),
    );

  withJson(withScope(program.command('dispute')))
    .description('put an argument against a finding to the reviewer')
    .argument('<id>')
    .requiredOption('--reason <text>', 'why it is no fault')
    .action(
      act((id: string, { reason, ...flags }: ScopeFlags & JsonFlag & { reason: string }) =>
        printStatus(
          withProgress((onProgress) => dispute({ id, reason, scope: scopeOf(flags), onProgress })),
          flags,
        ),
      ),
    );

  program
    .command('dismiss')
    .description('close a finding as no fault (a blocking one needs a person)')
    .argument('<id>')
    .requiredOption('--reason <text>', 'why, for the log and for later reviews')
    .action(
      act(async (id: string, { reason }: { reason: string }) => {
        warn((await dismiss({ id, reason })).warnings);
        writeResult(`Dismissed ${printable(id)}.\n`);
        return exitCodes.done;
      }),
    );
};
