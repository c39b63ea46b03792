import { printFingerprint } from '../fingerprint.js';
import { withJson, withScope } from '../options.js';
import type { AddCommands } from '../program.js';
import { showStatus } from '../status.js';

export const addStatusCommands: AddCommands = (program, act) => {
  withJson(withScope(program.command('status')))
    .description('show each change and debt with its state, and the next step (the default)')
    .argument('[path...]', 'only these files or folders')
    .action(act(showStatus));

  withJson(program.command('fingerprint'))
    .description('print the id of the index, the worktree and the tracked diff')
    .action(act(printFingerprint));
};
