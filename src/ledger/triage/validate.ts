import { type TriagePlan, workflow } from './plan.js';
import { readIds, readPlan, Value } from './read-plan.js';
import { brokenRules } from './rules.js';

export type PlanCheck = { plan: TriagePlan; errors?: undefined } | { plan?: undefined; errors: string[] };

/** Gives the plan in a model's JSON, or else everything that is wrong with it. */
export function validatePlan(json: string, openIds: string[]): PlanCheck {
  const typeErrors: string[] = [];
  let answer: Value;
  try {
    answer = new Value(JSON.parse(json), typeErrors);
  } catch {
    return { errors: ['the answer must be one JSON object, with nothing around it'] };
  }
  // An answer to another question, or about another ledger, would break every other rule as well.
  if (answer.get('workflow').text() !== workflow) return { errors: [`workflow must be "${workflow}"`] };
  const open = new Set(openIds);
  const mismatch = compareIds(new Set(readIds(answer.get('open_ids'))), open);
  if (mismatch) return { errors: [`open_ids must be exactly the open entries: ${mismatch}`] };

  const plan = readPlan(answer);
  const errors = [...typeErrors, ...brokenRules(plan, open)];
  return errors.length > 0 ? { errors } : { plan };
}

function compareIds(claimed: Set<string>, open: Set<string>): string {
  const missing = [...open].filter((id) => !claimed.has(id)).map((id) => `${id} is missing`);
  const extra = [...claimed].filter((id) => !open.has(id)).map((id) => `"${id}" is not open`);
  return [...missing, ...extra].join(', ');
}
