import { visit } from 'jsonc-parser';
import * as v from 'valibot';
import { type Severity, severities } from '../gate/finding.js';
import { type GateError, unavailableError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';

const failedState = /^(error|fail|time|cancel|abort|incomplete)/i;
const limits = { characters: 1_000_000, depth: 32, findings: 1000 };

export interface Answer {
  findings: {
    severity: Severity;
    file?: string;
    line?: number;
    /** The faulty code. */
    quote?: string;
    title: string;
    detail: string;
  }[];
  resolved: string[];
  /** These are the blocking findings of a reply that was no whole answer. It covers nothing. */
  isPartial?: boolean;
}

/** Reads a reviewer's answer. Whatever is not exactly one whole answer is `unavailable`. */
export function parseAnswer(text: string): Answer {
  const result = v.safeParse(answerShape, parseAnswerJson(text), { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    const fault = issue.input === undefined ? 'is missing' : issue.message;
    throw unreadable(`is not in the expected format: ${v.getDotPath(issue) ?? 'it'} ${fault}`);
  }
  return { findings: result.output.findings.map(withoutBlanks), resolved: result.output.resolved };
}

/** What can be used of an object that was meant as a finding, if it says what is wrong and how badly. */
export function parseLooseFinding(value: unknown): Answer['findings'][number] | undefined {
  const result = v.safeParse(looseFinding, value);
  if (!result.success) return undefined;
  const { title, detail, message, description } = result.output;
  const words = title || detail || message || description;
  return words ? withoutBlanks({ ...result.output, title: words }) : undefined;
}

/** Parts a reply into the reasoning block that some models start with, and the rest. */
export function splitReasoning(text: string): { reasoning: string; rest: string } {
  const [reasoning = ''] = /^\s*<(think|thinking|thought|reasoning)>.*?<\/\1>/is.exec(text) ?? [];
  return { reasoning, rest: text.slice(reasoning.length) };
}

/** The one JSON value that a reviewer printed, bare or in a code fence, after any reasoning block. */
export function parseAnswerJson(text: string): unknown {
  if (text.length > limits.characters) throw unreadable(`is over ${limits.characters} characters long`);
  const json = unfence(splitReasoning(text).rest.trim());
  if (json === '') throw unreadable('is empty');
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw unreadable(`is not one whole JSON value: ${excerpt(json)}`);
  }
  checkStructure(json);
  return value;
}

/** What an answer, or a wrapper around one, says went wrong. */
export function reportedFailure(value: Record<string, unknown>): string | undefined {
  const { error, errors, success, isError, is_error, status, verdict, findings } = value;
  const reason = error || (Array.isArray(errors) && errors[0]);
  if (reason) return typeof reason === 'string' ? reason : String(reason.message ?? JSON.stringify(reason));
  // Beside findings, "fail" is a judgement of the code.
  const isExplained = Array.isArray(findings) && findings.length > 0;
  const hasFailed = (state: unknown): boolean =>
    typeof state === 'string' && failedState.test(state) && !(isExplained && /^fail/i.test(state));
  const isFailure = success === false || isError || is_error || hasFailed(status) || hasFailed(verdict);
  return isFailure ? JSON.stringify({ success, isError, is_error, status, verdict }) : undefined;
}

const text = v.string('must be text');
const severityFault = `must be one of ${severities.join(', ')}`;
const lineFault = 'must be a line number';
const lineNumber = v.pipe(
  v.union([v.number(), v.string()], lineFault),
  // Of a span such as "3-5", the first line is kept.
  v.check((line) => /^\d{1,10}(?: ?[-–] ?\d+)?$/.test(String(line)), lineFault),
  v.transform((line) => Number.parseInt(String(line), 10)),
  v.number(),
  v.integer(),
);
const findingId = v.pipe(
  text,
  v.trim(),
  v.transform((id) => id.toLowerCase().replace(/^(f-)?/, 'F-')),
);

const finding = v.object(
  {
    severity: v.pipe(
      v.string(severityFault),
      v.trim(),
      v.toLowerCase(),
      v.picklist(severities, severityFault),
    ),
    file: v.nullish(text),
    line: v.nullish(lineNumber),
    quote: v.nullish(text),
    title: v.pipe(text, v.trim(), v.nonEmpty('is empty')),
    detail: v.nullish(text, ''),
  },
  'must be an object',
);

const anyText = v.fallback(v.pipe(text, v.trim()), '');
const looseFinding = v.object({
  severity: finding.entries.severity,
  file: anyText,
  line: v.fallback(lineNumber, 0),
  quote: anyText,
  title: anyText,
  detail: anyText,
  message: anyText,
  description: anyText,
});

export const answerShape = v.pipe(
  v.looseObject(
    {
      findings: v.pipe(
        v.array(finding, 'must be a list'),
        v.maxLength(limits.findings, `has over ${limits.findings} entries`),
      ),
      resolved: v.nullish(v.array(findingId, 'must be a list'), []),
    },
    'must be an object',
  ),
  // A wrapper that failed often prints an empty list beside the reason.
  v.check(
    (input) => reportedFailure(input) === undefined,
    ({ input }) => `reports a failure: ${excerpt(reportedFailure(input) ?? '')}`,
  ),
);

function withoutBlanks(found: v.InferOutput<typeof finding>): Answer['findings'][number] {
  const { severity, file, line, quote, title, detail } = found;
  return { severity, ...(file && { file }), ...(line && { line }), ...(quote && { quote }), title, detail };
}

function unfence(text: string): string {
  return /^(`{3,})(?!`)[ \t]*(?:json[ \t]*)?\r?\n(.*)\n[ \t]*\1$/is.exec(text)?.[2]?.trim() ?? text;
}

// Of a repeated key JSON.parse keeps the last, so a second "findings" could erase the first.
function checkStructure(json: string): void {
  const open: Set<string>[] = [];
  const enter = (): void => {
    if (open.push(new Set()) > limits.depth) throw unreadable(`is nested over ${limits.depth} levels deep`);
  };
  const leave = (): void => void open.pop();
  visit(json, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onObjectProperty(key) {
      if (open.at(-1)?.has(key)) throw unreadable(`repeats the key "${excerpt(key)}"`);
      open.at(-1)?.add(key);
    },
  });
}

function excerpt(text: string): string {
  return printable(text.length > 200 ? `${text.slice(0, 200)}…` : text);
}

function unreadable(fault: string): GateError {
  return unavailableError(`The reviewer's answer ${fault}`);
}
