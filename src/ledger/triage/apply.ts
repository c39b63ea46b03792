import { usageError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { firstById } from '../read/blocks.js';
import { isBlank, trim } from '../text.js';
import type { Draft } from '../write/draft.js';
import { editLedger, type WriteOptions } from '../write/edit.js';
import { checkDate, today } from '../write/validate.js';
import type { TriageOption, TriagePlan } from './plan.js';

export interface AcceptedTriage {
  plan: TriagePlan;
  /** The key of the option that a person chose, by entry id. An unanswered decision leaves no trace. */
  answers?: Record<string, string>;
  date?: string;
}

export interface TriageOutcome {
  closed: string[];
  decided: string[];
}

/** Closes the resolved entries and records the answers, all in one write or not at all. */
export async function applyTriage(
  file: string,
  { plan, answers = {}, date = today() }: AcceptedTriage,
  options: WriteOptions = {},
): Promise<TriageOutcome> {
  checkDate(date);
  const decisions = firstById(plan.decisions);
  return editLedger(file, options, (draft) => {
    const closed = plan.already_resolved
      .filter(({ id, evidence }) => draft.markDone(id, date, `already resolved: ${trim(evidence)}`))
      .map(({ id }) => id);
    for (const [id, answer] of Object.entries(answers)) {
      const option = decisions.get(id)?.options.find(({ key }) => key === answer);
      if (!option) refuse(id, `the plan has no option "${answer}" for it`);
      if (recordAnswer(draft, id, date, option)) closed.push(id);
    }
    return { closed, decided: Object.keys(answers) };
  });
}

/** Returns whether the answer closed the entry. */
function recordAnswer(draft: Draft, id: string, date: string, option: TriageOption): boolean {
  const { label, effect, resolution, intent } = option;
  const detail = trim(resolution) || trim(intent);
  if (!draft.decide(id, date, { label, detail })) refuse(id, 'it is no longer in the ledger');
  const why = isBlank(resolution) ? '' : `: ${detail}`;
  return effect === 'close' && draft.markDone(id, date, `closed by human decision${why}`);
}

function refuse(id: string, cause: string): never {
  throw usageError(
    printable(`The decision on ${id} could not be recorded: ${cause}.`),
    'The ledger is unchanged. Run the triage again.',
  );
}
