import * as v from 'valibot';
import {
  addToLedger,
  closeInLedger,
  decideInLedger,
  defer,
  listLedger,
  triageLedger,
} from '../../commands/ledger.js';
import { describePlan } from '../../commands/ledger-library.js';
import { describeItems } from '../../ledger/describe.js';
import { plain } from '../../messages/lists.js';
import { toGateError, usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { withProgress } from '../progress.js';
import { type AddTool, flag, text } from '../tool.js';
import { withWarnings } from '../wording.js';

const mostListed = 200;

export function addLedgerTools(add: AddTool): void {
  add('defer', {
    description:
      'Files a finding that does not block in the ledger of deferred work, and closes it. A blocking one needs the user.',
    input: { id: text('The finding, such as F-1a2b3c4d'), reason: text('Why it can wait') },
    effect: 'writes',
    async run(request, { place }) {
      const { finding, entry, file, warnings } = await defer({ ...request, ...place }).catch(handToUser);
      return withWarnings(`Deferred ${finding} as ${entry} in ${file}.`, warnings);
    },
  });

  add('ledger_list', {
    description: 'Lists the entries in the ledger of deferred work that are not done.',
    input: { all: flag('The done ones too') },
    effect: 'reads',
    async run({ all }, { place }) {
      const { items, file, warnings } = await listLedger({ all, ...place });
      const rest = items.length > mostListed ? `… and ${items.length - mostListed} more, in ${file}.` : '';
      const list = describeItems(items.slice(0, mostListed), plain) + rest;
      return withWarnings(list || `Nothing is ${all ? 'filed' : 'open'} in ${file}.`, warnings);
    },
  });

  add('ledger_add', {
    description:
      'Adds an open entry to the ledger, for work that is real but not for now. It closes no finding.',
    input: {
      title: text('What is to be done'),
      reason: text('Why it can wait'),
      location: v.optional(text('A file or a folder. Reviews of it are told of the entry')),
      severity: v.optional(text('critical, high, medium or low')),
    },
    effect: 'writes',
    async run(note, { place }) {
      const { id, added, file, warnings } = await addToLedger({ ...note, ...place });
      return withWarnings(
        added ? `Added ${id} to ${file}.` : `${id} in ${file} says this already.`,
        warnings,
      );
    },
  });

  add('ledger_done', {
    description: 'Closes open entries of the ledger.',
    input: {
      ids: v.pipe(v.array(v.string()), v.minLength(1), v.description('Such as DW-3')),
      note: text('How they were resolved'),
    },
    effect: 'writes',
    async run(request, { place }) {
      const { closed, alreadyDone, malformed, unknown, warnings } = await closeInLedger({
        ...request,
        ...place,
      });
      const outcome = tally({
        Closed: closed,
        'Done already': alreadyDone,
        'No such entry': unknown,
        'Not open': malformed,
      });
      if (unknown.length + malformed.length > 0) {
        throw usageError(outcome, 'Take an id from `ledger list --all`.');
      }
      return withWarnings(outcome, warnings);
    },
  });

  add('ledger_decide', {
    description: 'Notes a dated decision on an entry of the ledger, and leaves its status alone.',
    input: {
      id: text('Such as DW-3'),
      label: text('The decision, in a word or two'),
      detail: v.optional(text('What it means, or why')),
    },
    effect: 'writes',
    async run(decision, { place }) {
      const { id, warnings } = await decideInLedger({ ...decision, ...place });
      return withWarnings(`Noted the decision on ${id}.`, warnings);
    },
  });

  add('ledger_triage', {
    description:
      "Has the reviewer sort the ledger's open entries, and applies its plan. The plan's questions are left for the user.",
    input: { dryRun: flag('Only show the plan') },
    effect: 'asks',
    async run({ dryRun }, call) {
      const { plan, closed, file, warnings } = await withProgress(call, (tell) => {
        const onAsk = (reviewer: string): void => tell(`${printable(reviewer)} is sorting the open entries`);
        return triageLedger({ ...call.place, dryRun, signal: call.request.signal, onAsk });
      });
      if (!plan) return withWarnings(`Nothing is open in ${file}.`, warnings);
      return withWarnings(
        `${describePlan(plan)}\n\n${tally({ Closed: closed }) || 'Closed nothing.'}`,
        warnings,
      );
    },
  });
}

function tally(groups: Record<string, string[]>): string {
  const filled = Object.entries(groups).filter(([, ids]) => ids.length > 0);
  return filled.map(([label, ids]) => `${label}: ${printable(ids.join(', '))}.`).join(' ');
}

function handToUser(error: unknown): never {
  if (!toGateError(error).message.startsWith('Only a person')) throw error;
  throw usageError(
    'Only a person can defer a blocking finding.',
    'Fix it, call `dispute`, or ask the user to run `review-gate defer` in a terminal of their own.',
  );
}
