import { type GateError, unavailableError } from '../../platform/errors.js';
import { resolveTyped } from '../../platform/paths.js';

export type Payload = Record<string, unknown>;

export function parsePayload(json: string): Payload {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw badPayload('is not valid JSON');
  }
  if (!isObject(value)) throw badPayload('is not a JSON object');
  return value;
}

/** The text under the first of these keys that has any. */
export function optionalText(holder: unknown, ...keys: string[]): string | undefined {
  return keys.map((key) => field(holder, key)).find((value) => typeof value === 'string');
}

export function text(holder: unknown, ...keys: [string, ...string[]]): string {
  const value = optionalText(holder, ...keys);
  if (value === undefined) throw badPayload(`has no text under "${keys[0]}"`);
  return value;
}

export function field(holder: unknown, key: string): unknown {
  return isObject(holder) ? holder[key] : undefined;
}

/** Where the agent is, and in which session. Without a `cwd`, that is where the hook was started. */
export function origin(payload: Payload): { cwd: string; sessionId: string } {
  return {
    cwd: resolveTyped('.', optionalText(payload, 'cwd') ?? ''),
    sessionId: optionalText(payload, 'session_id', 'sessionId', 'conversation_id') ?? '',
  };
}

/** The files that an `apply_patch` call adds, changes, deletes or moves something to. */
export function patchedFiles(patch: string, cwd: string): string[] {
  const headings = patch.matchAll(/^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.*)$/gm);
  return [...headings].map(([, file = '']) => resolveTyped(cwd, file.trim()));
}

/** An MCP result comes as text, as a list of blocks, or as an object that holds such a list. */
export function resultText(result: unknown): string {
  if (typeof result === 'string') return result;
  const blocks = Array.isArray(result) ? result : field(result, 'content');
  const texts = Array.isArray(blocks) ? blocks.flatMap((block) => optionalText(block, 'text') ?? []) : [];
  const structured = field(result, 'structuredContent');
  return texts.length === 0 && structured ? JSON.stringify(structured) : texts.join('\n');
}

function isObject(value: unknown): value is Payload {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function badPayload(fault: string): GateError {
  return unavailableError(`The agent's message to the hook ${fault}.`);
}
