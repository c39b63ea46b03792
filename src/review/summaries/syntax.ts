import { loadAll, type Schema } from 'js-yaml';
import { visit } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';

// Every reader here throws on what a package manager might read in another way than we do.

export type Value = string | number | boolean | null | Value[] | Table;
export type Table = Map<string, Value>;

export function expect(condition: unknown): asserts condition {
  if (!condition) throw new SyntaxError('This is not a lockfile as its package manager writes it.');
}

export function asTable(value: Value | undefined): Table {
  expect(value instanceof Map);
  return value;
}

export function asList(value: Value | undefined): Value[] {
  expect(Array.isArray(value));
  return value;
}

export function asText(value: Value | undefined): string {
  expect(typeof value === 'string');
  return value;
}

/** Like `set`, for a key that must be new. */
export function put(table: Table, key: string, value: Value): Table {
  expect(!table.has(key));
  return table.set(key, value);
}

export function take(table: Table, key: string): Value | undefined {
  const value = table.get(key);
  table.delete(key);
  return value;
}

export function readJson(text: string, { allowTrailingComma = false } = {}): Table {
  const top: Value[] = [];
  const open: (Value[] | Table)[] = [top];
  let key = '';
  const add = (value: Value): void => {
    const parent = open.at(-1);
    if (Array.isArray(parent)) parent.push(value);
    else put(asTable(parent), plainKey(key), value);
  };
  const begin = (value: Value[] | Table): void => {
    add(value);
    open.push(value);
  };
  visit(
    text,
    {
      onObjectBegin: () => begin(new Map()),
      onArrayBegin: () => begin([]),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty: (name) => {
        key = name;
      },
      onLiteralValue: add,
      onError: () => expect(false),
    },
    { disallowComments: true, allowTrailingComma },
  );
  return asTable(top[0]);
}

export function readToml(text: string): Table {
  return withHeader(text, (body) => [parseToml(body)])[0] as Table;
}

/** One table for each document. */
export function readYaml(text: string, schema: Schema): Table[] {
  return withHeader(text, (body) => loadAll(body, { schema, maxAliases: 0 }));
}

/** Keeps the comments at the top as a field, and allows no others: a parser would drop them unseen. */
function withHeader(text: string, parse: (body: string) => unknown[]): Table[] {
  const header = /^(?:(?:#.*)?\r?\n)*/.exec(text)?.[0] ?? '';
  const body = text.slice(header.length);
  const documents = parse(body);
  const hashes = (within: string): number => within.split('#').length;
  expect(!/\\(?:x|u00|U)/.test(body) && hashes(body) === hashes(JSON.stringify(documents)));
  const tables = documents.map((document) => asTable(toValue(document)));
  put(asTable(tables[0]), '#', header.split(/\r?\n/).filter(Boolean));
  return tables;
}

function toValue(parsed: unknown): Value {
  if (Array.isArray(parsed)) return parsed.map(toValue);
  if (parsed === null || typeof parsed !== 'object') return parsed as Value;
  expect(!(parsed instanceof Date));
  return new Map(Object.entries(parsed).map(([key, value]) => [plainKey(key), toValue(value)]));
}

// Either may bring in fields from elsewhere, depending on who reads it.
function plainKey(key: string): string {
  expect(key !== '__proto__' && key !== '<<');
  return key;
}
