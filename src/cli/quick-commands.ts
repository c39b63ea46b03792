import type { ExitCode } from '../errors.js';
import { addStatusCommands } from './commands/status.js';
import { runProgram } from './program.js';

export function run(args: string[]): Promise<ExitCode> {
  return runProgram([addStatusCommands], args);
}
