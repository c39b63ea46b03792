import { Command, CommanderError } from 'commander';
import { type ExitCode, exitCodes } from '../platform/errors.js';
import { printableLines } from '../platform/printable.js';
import { writeError, writeResult } from '../platform/process.js';
import { version } from '../platform/version.js';

/** Makes a command's work its action. What it returns is the exit code, and nothing means done. */
export type Act = <Arguments extends unknown[]>(
  work: (...args: Arguments) => Promise<ExitCode | undefined>,
) => (...args: Arguments) => Promise<void>;

export type AddCommands = (program: Command, act: Act) => void;

export async function runProgram(groups: AddCommands[], args: string[]): Promise<ExitCode> {
  let code: ExitCode = exitCodes.done;
  const act: Act =
    (work) =>
    async (...actionArguments) => {
      code = (await work(...actionArguments)) ?? exitCodes.done;
    };
  const program = new Command('review-gate')
    .description('Refuses a commit or push that holds anything a reviewer was not shown.')
    .version(version)
    .configureOutput({ writeOut: writeResult, writeErr: (text) => writeError(printableLines(text)) })
    .showHelpAfterError('(add --help for the usage)')
    .exitOverride();
  for (const addCommands of groups) addCommands(program, act);
  try {
    await program.parseAsync(args, { from: 'user' });
    return code;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? exitCodes.done : exitCodes.usage;
  }
}

/** The `hook` command, to which several groups add their own. */
export function hookCommand(program: Command): Command {
  const known = program.commands.find((command) => command.name() === 'hook');
  return (
    known ??
    program.command('hook').description('run as a hook of git, of an agent or of an outside reviewer')
  );
}
