import { isBlank } from '../text.js';
import { effects, type TriageDecision, type TriagePlan } from './plan.js';

const namePattern = /^[a-z0-9][a-z0-9-]+$/;
// A bundle's name may become a folder or a branch, and Windows allows neither to be called these.
const deviceName = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

/** Every rule that a plan breaks. */
export function* brokenRules(plan: TriagePlan, openIds: Set<string>): Generator<string> {
  yield* checkCoverage(plan, openIds);
  for (const { id, evidence } of plan.already_resolved) {
    yield* needsText(`already_resolved ${id}`, { evidence });
  }
  for (const { id, blocker } of plan.blocked) yield* needsText(`blocked ${id}`, { blocker });
  for (const { id, reason } of plan.skip) yield* needsText(`skip ${id}`, { reason });
  for (const { name, dw_ids, intent } of plan.bundles) {
    yield* checkName(`bundle "${name}"`, name);
    if (dw_ids.length === 0) yield `bundle "${name}": dw_ids is empty`;
    yield* needsText(`bundle "${name}"`, { intent });
  }
  for (const decision of plan.decisions) yield* checkDecision(decision);
  const names = [...plan.bundles.map(({ name }) => name), ...plan.decisions.flatMap(namesBuilt)];
  for (const name of repeated(names)) yield `the bundle name "${name}" is used more than once`;
}

/** Cuts a name whose only fault is its length. */
export function shortenName(name: string): string {
  return namePattern.test(name) ? name.slice(0, 40) : name;
}

function* checkCoverage(plan: TriagePlan, openIds: Set<string>): Generator<string> {
  const items = [...plan.already_resolved, ...plan.blocked, ...plan.skip, ...plan.decisions];
  const ids = [...items.map(({ id }) => id), ...plan.bundles.flatMap(({ dw_ids }) => dw_ids)];
  const placed = new Set(ids);
  for (const id of placed) if (!openIds.has(id)) yield `"${id}" is not the id of an open entry`;
  for (const id of repeated(ids)) yield `${id} appears more than once`;
  for (const id of openIds) if (!placed.has(id)) yield `${id} is in none of the five lists`;
}

function* checkDecision({ id, question, options, recommendation }: TriageDecision): Generator<string> {
  const place = `decision ${id}`;
  const keys = options.map(({ key }) => key);
  yield* needsText(place, { question });
  if (options.length < 2) yield `${place}: needs two or more options`;
  for (const key of repeated(keys)) yield `${place}: the key "${key}" is used more than once`;
  if (!keys.includes(recommendation)) yield `${place}: the recommendation is not the key of an option`;
  for (const { key, effect, intent, bundle_name } of options) {
    const option = `${place}, option "${key}"`;
    yield* needsText(option, { key });
    if (!effects.includes(effect)) yield `${option}: effect must be one of ${effects.join(', ')}`;
    if (effect === 'build') yield* needsText(option, { intent });
    if (bundle_name) yield* checkName(option, bundle_name);
  }
}

// Only one option of a decision is ever chosen, so its options may share a name.
function namesBuilt({ options }: TriageDecision): string[] {
  const building = options.filter(({ effect, bundle_name }) => effect === 'build' && bundle_name);
  return [...new Set(building.map(({ bundle_name }) => bundle_name))];
}

function* checkName(place: string, name: string): Generator<string> {
  if (!namePattern.test(name)) yield `${place}: a name is 2-40 of a-z, 0-9 and "-", not starting with "-"`;
  if (deviceName.test(name)) yield `${place}: "${name}" is the name of a device`;
}

function* needsText(place: string, fields: Record<string, string>): Generator<string> {
  for (const [name, text] of Object.entries(fields)) if (isBlank(text)) yield `${place}: ${name} is blank`;
}

function repeated(values: string[]): Set<string> {
  const seen = new Set<string>();
  const again = new Set<string>();
  for (const value of values) (seen.has(value) ? again : seen).add(value);
  return again;
}
