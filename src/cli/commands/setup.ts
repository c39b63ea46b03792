import { isatty } from 'node:tty';
import { type ExitCode, exitCodes } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { writeError, writeResult } from '../../platform/process.js';
import type { Check } from '../../setup/doctor/check.js';
import type * as Setup from '../../setup/index.js';
import { type JsonFlag, withJson } from '../options.js';
import { paint, printJson } from '../output.js';
import { type AddCommands, hookCommand } from '../program.js';
import { askYesOrNo } from '../terminal.js';

interface InitFlags {
  yes?: boolean;
  agent?: string[];
  olderGit?: boolean;
  reviewOnCommit?: boolean;
}

// A bundle of its own, which the other commands need not load.
const load = (): Promise<typeof Setup> => import('../../setup/index.js');

export const addSetupCommands: AddCommands = (program, act) => {
  program
    .command('init')
    .description('install the gate in this clone')
    .option('-y, --yes', 'ask nothing')
    .option('--agent <name...>', 'the agents to set up, or none (default: those that are found)')
    .option('--older-git', "also wire for a git before 2.54 that is not on PATH, such as a GUI client's")
    .option('--review-on-commit', 'let `git commit` ask for the review itself')
    .option('--no-review-on-commit', 'switch that off again')
    .action(act(runInit));

  withJson(program.command('doctor'))
    .description('check the installation by trying it')
    .action(act(runDoctor));

  program
    .command('off')
    .description('silence the gate in this clone (needs a person)')
    .action(act(async () => say([await (await load()).switchOff()])));

  program
    .command('on')
    .description('switch the gate on again')
    .action(act(async () => say([await (await load()).switchOn()])));

  program
    .command('uninstall')
    .description('remove the hooks, and keep the records (needs a person)')
    .action(act(async () => say(await (await load()).uninstall())));

  hookCommand(program)
    .command('rewire', { hidden: true })
    .action(
      act(async () => {
        await (await load()).rewire();
        return exitCodes.done;
      }),
    );
};

async function runInit({ yes, agent: agents, olderGit, reviewOnCommit }: InitFlags): Promise<ExitCode> {
  const canAsk = !yes && isatty(0) && isatty(1);
  const ask = (question: string): Promise<boolean> =>
    askYesOrNo(question.split('\n').map(printable).join('\n'));
  const report = await (await load()).init({
    agents,
    olderGit,
    reviewOnCommit,
    ask: canAsk ? ask : undefined,
  });
  if (!report) {
    writeError('Nothing was changed.\n');
    return exitCodes.unsatisfied;
  }
  say(report.notes);
  if (report.failures.length === 0) return say([report.outcome]);
  writeError(
    `review-gate: unavailable: the gate is installed, but not live.\n${listChecks(report.failures)}`,
  );
  return exitCodes.unavailable;
}

async function runDoctor({ json }: JsonFlag): Promise<ExitCode> {
  const report = await (await load()).doctor();
  if (json) {
    printJson(report);
  } else {
    writeResult(listChecks(report.checks));
    if (report.notes.length > 0) say(['', ...report.notes]);
  }
  return report.ok ? exitCodes.done : exitCodes.unsatisfied;
}

function listChecks(checks: Check[]): string {
  const lines = checks.map(({ name, ok, detail, fix }) => {
    const line = `${ok ? paint('green', 'ok  ') : paint('red', 'FAIL')}  ${name}: ${printable(detail)}\n`;
    return fix ? `${line}      Fix: ${printable(fix)}\n` : line;
  });
  return lines.join('');
}

function say(lines: string[]): ExitCode {
  for (const line of lines) writeResult(`${printable(line)}\n`);
  return exitCodes.done;
}
