import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { findRepository } from '../../git/repository.js';
import type { AgentName } from '../../platform/agents.js';
import { agentNames } from '../../platform/agents.js';
import { type ExitCode, exitCodes } from '../../platform/errors.js';
import { shFile } from '../../platform/programs/system.js';
import { packageFolders } from '../../setup/program-copy.js';
import { isInstalled } from '../../state/installation.js';
import { stateLayout } from '../../state/layout.js';
import { type AddCommands, hookCommand } from '../program.js';

export const addAgentCommands: AddCommands = (program, act) => {
  for (const agent of agentNames) {
    hookCommand(program)
      .command(agent)
      .description("answer this agent's hook, with its payload on stdin")
      .action(act(() => runLauncher(agent)));
  }
};

/** What concerns the gate is written only in the launcher. Outside a gated clone, a command may still aim at one. */
async function runLauncher(agent: AgentName): Promise<ExitCode> {
  const repo = await findRepository({ cwd: process.cwd(), env: process.env }).catch(() => undefined);
  const layout = repo && stateLayout(repo.commonDir);
  const folder = layout && isInstalled(layout) ? layout.bin : packageFolders().launchers;
  const [shell, ...args] = shFile(path.join(folder, 'agent'), [agent], process.env);
  const { status } = spawnSync(shell, args, {
    cwd: repo?.top,
    stdio: 'inherit',
  });
  return (status ?? exitCodes.unavailable) as ExitCode;
}
