import { fingerprint, status } from '../../check/status.js';
import { unavailableError } from '../../errors.js';
import { writeResult } from '../../process.js';
import { type JsonFlag, type ScopeFlags, scopeOf, withJson, withScope } from '../options.js';
import { printJson, printStatus } from '../output.js';
import type { AddCommands } from '../program.js';

export const addStatusCommands: AddCommands = (program, act) => {
  withJson(withScope(program.command('status')))
    .description('show each change and debt with its state, and the next step (the default)')
    .argument('[path...]', 'only these files or folders')
    .action(
      act((paths: string[], flags: ScopeFlags & JsonFlag) =>
        printStatus(status({ scope: scopeOf(flags), paths }), flags),
      ),
    );

  withJson(program.command('fingerprint'))
    .description('print the id of the index, the worktree and the tracked diff')
    .action(act(printFingerprint));
};

async function printFingerprint({ json }: JsonFlag): Promise<undefined> {
  const taken = await fingerprint();
  const { id, index, worktree, diff } = taken.available
    ? taken
    : { id: 'unavailable', index: null, worktree: null, diff: null };
  if (json) printJson({ id, index, worktree, diff, error: taken.available ? undefined : taken.reason });
  else writeResult(`${id}\n`);
  if (!taken.available) throw unavailableError(taken.reason, taken.remedy);
}
