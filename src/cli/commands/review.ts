import { type Approval, approve } from '../../commands/approve.js';
import { review } from '../../commands/review.js';
import type { ScopeFlags } from '../../commands/scope.js';
import { scopeOf } from '../../commands/scope.js';
import { describeFinding, paragraphs } from '../../messages/lists.js';
import { printableLines } from '../../platform/printable.js';
import { count } from '../../platform/words.js';
import { type JsonFlag, withJson, withScope } from '../options.js';
import { paint, printStatus } from '../output.js';
import type { AddCommands } from '../program.js';
import { withProgress } from '../progress.js';
import { askYesOrNo, page } from '../terminal.js';

export const addReviewCommands: AddCommands = (program, act) => {
  withJson(withScope(program.command('review')))
    .description('show the reviewer what is not covered')
    .argument('[path...]', 'only these files or folders')
    .action(
      act((paths: string[], flags: ScopeFlags & JsonFlag) =>
        printStatus(
          withProgress((onProgress) => review({ scope: scopeOf(flags), paths, onProgress })),
          flags,
        ),
      ),
    );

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
