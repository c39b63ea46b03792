import { isatty } from 'node:tty';
import { Option } from 'commander';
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
  receipts?: boolean;
  key?: string;
  bot?: string;
  auto?: boolean;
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
    .option('--receipts', 'also opt in to signed receipts, or join a team that has')
    .addOption(
      new Option('--key <path>', 'the SSH key for that (default: your own)').implies({ receipts: true }),
    )
    .addOption(
      new Option('--bot <name>', "list --key as this bot's, and not as yours").implies({ receipts: true }),
    )
    .addOption(
      new Option('--auto', 'for an install script: ask nothing, and do nothing in CI or outside the project')
        .implies({ yes: true })
        .conflicts(['receipts', 'key', 'bot']),
    )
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

async function runInit(flags: InitFlags): Promise<ExitCode> {
  const { yes, agent: agents, olderGit, reviewOnCommit, receipts, key, bot, auto } = flags;
  const reason = auto && (await (await load()).reasonToSkip({}));
  if (reason) return say([`review-gate was not installed, since ${reason}.`]);
  const canAsk = !yes && isatty(0) && isatty(1);
  const ask = (question: string): Promise<boolean> =>
    askYesOrNo(question.split('\n').map(printable).join('\n'));
  const report = await (await load()).init({
    agents,
    olderGit,
    reviewOnCommit,
    auto,
    receipts: receipts ? { key, bot, askKey: canAsk ? askKey : undefined } : undefined,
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

async function askKey(found: string[]): Promise<string | undefined> {
  const { select, text } = await import('@clack/prompts');
  const message = 'Which SSH key signs your receipts?';
  const answer = await (found.length > 0
    ? select({ message, options: found.map((value) => ({ value, label: printable(value) })) })
    : text({ message: `${message} Give its path.` }));
  return typeof answer === 'string' ? answer : undefined;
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
