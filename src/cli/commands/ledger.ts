import type { Command } from 'commander';
import {
  addToLedger,
  closeInLedger,
  decideInLedger,
  defer,
  type LedgerNote,
  listLedger,
  triageLedger,
} from '../../commands/ledger.js';
import { describeItems } from '../../ledger/describe.js';
import { describePlan } from '../../ledger/triage/describe.js';
import type { TriagePlan } from '../../ledger/triage/plan.js';
import { exitCodes, usageError } from '../../platform/errors.js';
import { isPersonPresent } from '../../platform/person.js';
import { printable } from '../../platform/printable.js';
import { writeError, writeResult } from '../../platform/process.js';
import { type JsonFlag, withJson } from '../options.js';
import { paint, printJson, warn } from '../output.js';
import type { Act, AddCommands } from '../program.js';

export const addLedgerCommands: AddCommands = (program, act) => {
  program
    .command('defer')
    .description('file a finding in the ledger and close it (a blocking one needs a person)')
    .argument('<id>')
    .requiredOption('--reason <text>', 'why it can wait')
    .action(
      act(async (id: string, { reason }: { reason: string }) => {
        const { finding, entry, file, warnings, status } = await defer({ id, reason });
        return say(`Deferred ${finding} as ${entry} in ${file}.`, [...warnings, ...status.warnings]);
      }),
    );

  const ledger = program.command('ledger').description('keep the ledger of deferred work');
  withJson(ledger.command('list'))
    .description('list the entries that are not done')
    .option('--all', 'the done ones too')
    .action(
      act(async ({ all, json }: JsonFlag & { all?: boolean }) => {
        const { items, file, warnings } = await listLedger({ all });
        warn(warnings);
        if (json) printJson(items);
        else if (items.length > 0) writeResult(describeItems(items, paint));
        else say(`Nothing is ${all ? 'filed' : 'open'} in ${file}.`);
        return exitCodes.done;
      }),
    );
  addEditCommands(ledger, act);
  addTriageCommand(ledger, act);
};

function addEditCommands(ledger: Command, act: Act): void {
  ledger
    .command('add')
    .description('add an open entry')
    .requiredOption('--title <text>', 'what is to be done')
    .requiredOption('--reason <text>', 'why it can wait')
    .option('--location <path>', 'a file or a folder; reviews of it are told of the entry')
    .option('--severity <level>', 'critical, high, medium or low')
    .action(
      act(async (note: LedgerNote) => {
        const { id, added, file, warnings } = await addToLedger(note);
        return say(added ? `Added ${id} to ${file}.` : `${id} in ${file} says this already.`, warnings);
      }),
    );

  ledger
    .command('done')
    .description('close open entries')
    .argument('<id...>')
    .requiredOption('--note <text>', 'how they were resolved')
    .action(
      act(async (ids: string[], { note }: { note: string }) => {
        const { closed, alreadyDone, malformed, unknown, file, warnings } = await closeInLedger({
          ids,
          note,
        });
        warn([...warnings, ...alreadyDone.map((id) => `${id} was done already.`)]);
        if (closed.length > 0) say(`Closed ${closed.join(', ')}.`);
        const faults = [
          ...unknown.map((id) => `${file} has no entry ${id}.`),
          ...malformed.map((id) => `${id} has no "status: open" line.`),
        ];
        if (faults.length > 0) throw usageError(printable(faults.join(' ')), 'See `ledger list --all`.');
        return exitCodes.done;
      }),
    );

  ledger
    .command('decide')
    .description('note a dated decision on an entry, and leave its status alone')
    .argument('<id>')
    .requiredOption('--label <text>', 'the decision, in a word or two')
    .option('--detail <text>', 'what it means, or why')
    .action(
      act(async (typed: string, decision: { label: string; detail?: string }) => {
        const { id, warnings } = await decideInLedger({ id: typed, ...decision });
        return say(`Noted the decision on ${id}.`, warnings);
      }),
    );
}

function addTriageCommand(ledger: Command, act: Act): void {
  withJson(ledger.command('triage'))
    .description('have the reviewer sort the open entries, then show its plan and apply it')
    .option('--dry-run', 'only show the plan')
    .action(
      act(async ({ dryRun, json }: JsonFlag & { dryRun?: boolean }) => {
        const outcome = await triageLedger({
          dryRun,
          onAsk: (reviewer) => writeError(`Asking ${printable(reviewer)} to sort the open entries.\n`),
          consider: json ? undefined : consider,
        });
        const { plan, closed, decided, file, warnings } = outcome;
        warn(warnings);
        if (json) {
          printJson(outcome);
        } else if (!plan) {
          say(`Nothing is open in ${file}.`);
        } else if (dryRun) {
          writeResult(`${describePlan(plan)}\n`);
        } else {
          const waiting = plan.decisions.map(({ id }) => id).filter((id) => !decided.includes(id));
          say(closed.length > 0 ? `Closed ${closed.join(', ')}.` : 'Closed nothing.');
          if (decided.length > 0) say(`Noted decisions on ${decided.join(', ')}.`);
          if (waiting.length > 0) {
            say(`Left for a person, in a terminal or with \`ledger decide\`: ${waiting.join(', ')}.`);
          }
        }
        return exitCodes.done;
      }),
    );
}

/** Shows the plan, and puts its decisions to a person if there is one. A bare Enter decides nothing. */
async function consider(plan: TriagePlan): Promise<Record<string, string>> {
  writeResult(`${describePlan(plan)}\n\n`);
  const answers: Record<string, string> = {};
  for (const { id, question, options, recommendation } of isPersonPresent(process.env)
    ? plan.decisions
    : []) {
    const choices = options.map(({ key, label, effect }) => ({
      value: key,
      label: `${printable(label)} (${effect}${key === recommendation ? ', recommended' : ''})`,
    }));
    const later = { value: '', label: 'Decide later' };
    const { select } = await import('@clack/prompts');
    const answer = await select({ message: printable(`${id}: ${question}`), options: [later, ...choices] });
    if (typeof answer !== 'string') throw usageError('The triage was cancelled.', 'The ledger is unchanged.');
    if (answer) answers[id] = answer;
  }
  return answers;
}

function say(line: string, warnings: string[] = []): typeof exitCodes.done {
  warn(warnings);
  writeResult(`${printable(line)}\n`);
  return exitCodes.done;
}
