import { unavailableError } from '../../platform/errors.js';
import { printable } from '../../platform/printable.js';
import { readLedger } from '../operations.js';
import type { Entry } from '../read/entry.js';
import { openEntries } from '../select.js';
import { type TriagePlan, triageSchema } from './plan.js';
import { retryPrompt, triagePrompt } from './prompt.js';
import { validatePlan } from './validate.js';

/** Puts a prompt to a model, and gives back JSON text that is meant to fit the schema. */
export type Ask = (prompt: string, schema: object) => Promise<string>;

const errorsShown = 10;

/**
 * Has a model sort the open entries, with one retry. With none open it is not asked, and there is no plan.
 * `quote` gives the code that entries point at, by their ids.
 */
export async function planTriage(
  file: string,
  ask: Ask,
  quote?: (entries: Entry[]) => Promise<Map<string, string>>,
): Promise<TriagePlan | undefined> {
  const entries = openEntries(readLedger(file));
  if (entries.length === 0) return undefined;
  const ids = entries.map(({ id }) => id);
  const prompt = triagePrompt(entries, await quote?.(entries));

  const answer = await ask(prompt, triageSchema);
  const first = validatePlan(answer, ids);
  if (first.plan) return first.plan;

  const second = validatePlan(await ask(retryPrompt(prompt, answer, first.errors), triageSchema), ids);
  if (second.plan) return second.plan;

  const shown = second.errors.slice(0, errorsShown).map(printable);
  if (second.errors.length > errorsShown) shown.push(`and ${second.errors.length - errorsShown} more`);
  throw unavailableError(
    `The reviewer gave an invalid triage plan twice: ${shown.join('; ')}.`,
    'The ledger is unchanged. Try again, or use another reviewer.',
  );
}
