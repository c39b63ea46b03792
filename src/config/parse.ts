import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import * as v from 'valibot';
import { policyFile } from '../gate/policy.js';
import { type GateError, usageError } from '../platform/errors.js';
import { faultInRules } from './rules.js';
import { type Config, configSchema } from './schema.js';

const largest = 100_000;

export type ParsedConfig = { config: Config; error?: undefined } | { config?: undefined; error: GateError };

/** Reads a config. `where` names the copy in an error, as in "in HEAD". */
export function parseConfig(content: Buffer, where = ''): ParsedConfig {
  const broken = (fault: string): ParsedConfig => ({
    error: usageError(
      `${policyFile}${where && ` ${where}`} ${fault}.`,
      `Mend ${policyFile}, then try again.`,
    ),
  });
  if (content.length > largest) return broken(`is over ${largest} bytes long`);
  if (content.includes(0)) return broken('is not UTF-8 text (it may have been saved as UTF-16)');

  const text = new TextDecoder().decode(content);
  if (isTooDeep(text)) return broken('is nested too deeply');
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0]) return broken(`is not valid JSON: ${describeSyntax(errors[0], text)}`);
  const repeated = tree && repeatedKey(tree);
  if (repeated !== undefined) return broken(`has the key ${JSON.stringify(repeated)} twice`);

  const value: unknown = tree && getNodeValue(tree);
  const result = v.safeParse(configSchema, value, { abortEarly: true });
  if (!result.success) return broken(describeIssue(result.issues[0]));
  // To the validator, a list is an object that happens to have no keys.
  if (Array.isArray(value)) return broken('must be an object');
  const list = ['observe', 'plan'].find((key) => Array.isArray((value as Record<string, unknown>)[key]));
  if (list) return broken(`has a bad value: "${list}" must be an object`);
  const fault = faultInRules(result.output);
  return fault ? broken(`has a bad rule: ${fault}`) : { config: result.output };
}

/** Like `parseConfig`, for where a broken config is the end of the matter. */
export function requireConfig(content: Buffer, where?: string): Config {
  const { config, error } = parseConfig(content, where);
  if (error) throw error;
  return config;
}

export function defaultConfig(): Config {
  return v.parse(configSchema, {});
}

/** The parser recurses. No real config has this many brackets, nested or not. */
function isTooDeep(text: string): boolean {
  return (text.match(/[[{]/g)?.length ?? 0) > 2000;
}

/** A person who approves the file may read the first, and the last would win. */
function repeatedKey({ type, children = [] }: Node): string | undefined {
  const keys = type === 'object' ? children.map((property): string => property.children?.[0]?.value) : [];
  return (
    keys.find((key, index) => keys.indexOf(key) < index) ??
    children.map(repeatedKey).find((key) => key !== undefined)
  );
}

function describeSyntax({ error, offset }: ParseError, text: string): string {
  const fault = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  return `${fault} on line ${text.slice(0, offset).split('\n').length}`;
}

function describeIssue(issue: v.BaseIssue<unknown>, parents: unknown[] = []): string {
  const keys = [...parents, ...(issue.path ?? []).map(({ key }) => key)];
  // Of the forms that a union allows, report on the one that the value was meant to have.
  const closest = issue.issues?.find(
    ({ path, input }) => path && input !== undefined && !isFormKey(path[0].key, input),
  );
  if (closest) return describeIssue(closest, keys);

  const name = JSON.stringify(keys.join('.'));
  if (keys.length === 0) return 'must be an object';
  if (issue.expected === 'never') return `has an unknown key: ${name}`;
  if (issue.input === undefined) return `lacks the key ${name}`;
  const wanted =
    issue.type === 'picklist'
      ? `one of ${issue.expected?.slice(1, -1).replaceAll(' |', ',')}`
      : issue.message;
  return `has a bad value: ${name} must be ${wanted}, not ${JSON.stringify(issue.input)}`;
}

/** Whether an issue only says that `use` or `command` belongs to the other form. */
function isFormKey(key: unknown, input: unknown): boolean {
  return key === input && (key === 'use' || key === 'command');
}
