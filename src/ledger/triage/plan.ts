export const workflow = 'deferred-sweep-triage';
export const effects = ['build', 'close', 'keep-open'];

export interface TriageOption {
  key: string;
  label: string;
  /** `build`, `close` or `keep-open`. */
  effect: string;
  intent: string;
  resolution: string;
  bundle_name: string;
}

export interface TriageDecision {
  id: string;
  question: string;
  context: string;
  options: TriageOption[];
  /** The key of one of the options. */
  recommendation: string;
}

/** Each open entry, in exactly one of five lists. */
export interface TriagePlan {
  already_resolved: { id: string; evidence: string }[];
  blocked: { id: string; blocker: string }[];
  skip: { id: string; reason: string }[];
  bundles: { name: string; dw_ids: string[]; intent: string }[];
  decisions: TriageDecision[];
}

const text = { type: 'string' };

/** The JSON Schema of a model's answer, within what OpenAI's strict mode allows. */
export const triageSchema = record({
  workflow: { ...text, enum: [workflow] },
  open_ids: list(text),
  already_resolved: list(record({ id: text, evidence: text })),
  blocked: list(record({ id: text, blocker: text })),
  skip: list(record({ id: text, reason: text })),
  bundles: list(record({ name: text, dw_ids: list(text), intent: text })),
  decisions: list(
    record({
      id: text,
      question: text,
      context: text,
      options: list(
        record({
          key: text,
          label: text,
          effect: { ...text, enum: effects },
          intent: text,
          resolution: text,
          bundle_name: text,
        }),
      ),
      recommendation: text,
    }),
  ),
});

function record(properties: Record<string, object>): object {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

function list(items: object): object {
  return { type: 'array', items };
}
