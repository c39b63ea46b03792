import type { ExitCode } from '../platform/errors.js';
import { addAgentCommands } from './commands/agents.js';
import { addExplainCommand } from './commands/explain.js';
import { addFindingCommands } from './commands/findings.js';
import { addHookCommands } from './commands/hook.js';
import { addLedgerCommands } from './commands/ledger.js';
import { addLogCommand } from './commands/log.js';
import { addMcpCommands } from './commands/mcp.js';
import { addReportCommands } from './commands/report.js';
import { addReviewCommands } from './commands/review.js';
import { addSetupCommands } from './commands/setup.js';
import { addStatusCommands } from './commands/status.js';
import { addTaskCommands } from './commands/task.js';
import { addVerifyCommands } from './commands/verify.js';
import { runProgram } from './program.js';

const groups = [
  addSetupCommands,
  addStatusCommands,
  addExplainCommand,
  addReviewCommands,
  addFindingCommands,
  addLedgerCommands,
  addTaskCommands,
  addReportCommands,
  addLogCommand,
  addVerifyCommands,
  addMcpCommands,
  addHookCommands,
  addAgentCommands,
];

export function run(args: string[]): Promise<ExitCode> {
  return runProgram(groups, args);
}
