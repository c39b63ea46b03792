import { exitCodes } from '../../errors.js';
import { init } from '../../setup/init.js';
import type { AddCommands } from '../program.js';

export const addSetupCommands: AddCommands = (program, act) => {
  program
    .command('init')
    .description('install the gate in this clone')
    .option('-y, --yes', 'ask nothing')
    .option('--agent <name...>', 'the agents to set up, or none')
    .action(
      act(async () => {
        await init();
        return exitCodes.done;
      }),
    );
};
