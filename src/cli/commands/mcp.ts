import { exitCodes } from '../../platform/errors.js';
import type { AddCommands } from '../program.js';

export const addMcpCommands: AddCommands = (program, act) => {
  program
    .command('mcp')
    .description('serve the gate to an agent, as an MCP server on stdio')
    .action(
      act(async () => {
        const { serve } = await import('../../mcp/server.js');
        serve({ cwd: process.cwd(), env: process.env });
        return exitCodes.done;
      }),
    );
};
