import { isBlank } from '../text.js';
import { type TriageDecision, type TriageOption, type TriagePlan, workflow } from './plan.js';
import { brokenRules, shortenName } from './rules.js';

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

/**
 * A value in a model's answer. One of the wrong type is reported and then read as empty, where a schema
 * library would give up, so that the model hears of all its errors in its one retry.
 */
class Value {
  constructor(
    private readonly value: unknown,
    private readonly errors: string[],
    private readonly place = '',
  ) {}

  get(key: string): Value {
    const value = isRecord(this.value) ? this.value[key] : undefined;
    return new Value(value, this.errors, this.place ? `${this.place}.${key}` : key);
  }

  text(): string {
    const value = this.value ?? '';
    if (typeof value === 'string') return value;
    this.errors.push(`${this.place} must be a string`);
    return '';
  }

  list(): Value[] {
    const value = this.value ?? [];
    if (Array.isArray(value)) {
      return value.map((item, index) => new Value(item, this.errors, `${this.place}[${index}]`));
    }
    this.errors.push(`${this.place} must be a list`);
    return [];
  }

  records(): Value[] {
    return this.list().filter(({ value, place }) => {
      if (!isRecord(value)) this.errors.push(`${place} must be an object`);
      return isRecord(value);
    });
  }

  texts<Key extends string>(...keys: Key[]): Record<Key, string> {
    return Object.fromEntries(keys.map((key) => [key, this.get(key).text()])) as Record<Key, string>;
  }
}

function readPlan(answer: Value): TriagePlan {
  const items = (list: keyof TriagePlan): Value[] => answer.get(list).records();
  return {
    already_resolved: items('already_resolved').map((item) => item.texts('id', 'evidence')),
    blocked: items('blocked').map((item) => item.texts('id', 'blocker')),
    skip: items('skip').map((item) => item.texts('id', 'reason')),
    bundles: items('bundles').map((item) => ({
      name: shortenName(item.get('name').text()),
      dw_ids: readIds(item.get('dw_ids')),
      intent: item.get('intent').text(),
    })),
    decisions: items('decisions').map(readDecision),
  };
}

function readIds(list: Value): string[] {
  return list.list().map((id) => id.text());
}

function readDecision(item: Value): TriageDecision {
  const options = item.get('options').records().map(readOption);
  return { ...item.texts('id', 'question', 'context', 'recommendation'), options };
}

function readOption(item: Value): TriageOption {
  const option = item.texts('key', 'label', 'effect', 'intent', 'resolution', 'bundle_name');
  const label = isBlank(option.label) ? option.key : option.label;
  return { ...option, label, bundle_name: shortenName(option.bundle_name) };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
