import { isDeepStrictEqual } from 'node:util';
import type { Table, Value } from './syntax.js';

/** What a text becomes once the versions in it follow their packages' updates. `keys` lead to it. */
export type Follow = (text: string, keys: string[]) => string;

/** A value on one line. Text that could pass for anything else, or for our punctuation, is quoted. */
export function show(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(show).join(', ')}]`;
  if (value instanceof Map) return `{${[...value].map(([key, inner]) => field(key, inner)).join(', ')}}`;
  if (typeof value !== 'string') return String(value);
  const isWord = /^[\w@^~<>=*.#/(][\w@^~<>=*.#/():+|?&%-]*(?<!:)$/.test(value);
  return isWord && !/^(?:true|false|null|\d+)$/.test(value) ? value : JSON.stringify(value);
}

export function field(key: string, value: Value): string {
  return value === true ? show(key) : `${show(key)} ${show(value)}`;
}

/** Each field that was added (+), removed (-) or changed, except references that only follow an update. */
export function differences(before: Table, after: Table, follow: Follow, keys: string[] = []): string[] {
  const removed = [...before.keys()].filter((key) => !after.has(key)).map((key) => `-${show(key)}`);
  const changed = [...after].flatMap(([key, now]) => {
    const old = before.get(key);
    if (old === undefined) return `+${field(key, now)}`;
    const change = difference(old, now, follow, [...keys, key]);
    return change ? `${show(key)} ${change}` : [];
  });
  return [...removed, ...changed];
}

export function difference(old: Value, now: Value, follow: Follow, keys: string[]): string {
  if (isDeepStrictEqual(old, now)) return '';
  if (old instanceof Map && now instanceof Map) {
    const inner = differences(old, now, follow, keys).join(', ');
    return inner && `{${inner}}`;
  }
  if (Array.isArray(old) && Array.isArray(now)) return listDifference(old, now, follow, keys);
  if (typeof old !== 'string' || typeof now !== 'string') return `${show(old)} -> ${show(now)}`;
  // pnpm spells out all the peers of a package, each in brackets, and most of them stay.
  const [before = [], after = []] = [old, now].map((text) => text.split(/(?=\()/));
  if (before.length > 1 || after.length > 1) return listDifference(before, after, follow, keys);
  return follow(old, keys) === now ? '' : `${show(old)} -> ${show(now)}`;
}

function listDifference(old: Value[], now: Value[], follow: Follow, keys: string[]): string {
  const after = now.map(show);
  const present = new Set(after);
  const before = old.map((item) => {
    const followed = typeof item === 'string' && !present.has(show(item)) && show(follow(item, keys));
    return followed && present.has(followed) ? followed : show(item);
  });
  const known = new Set(before);
  const kept = before.filter((item) => present.has(item));
  const stayed = after.filter((item) => known.has(item));
  if (!isDeepStrictEqual(kept, stayed)) return `-> ${show(now)}`;
  const items = [
    ...before.filter((item) => !present.has(item)).map((item) => `-${item}`),
    ...after.filter((item) => !known.has(item)).map((item) => `+${item}`),
  ];
  return items.length > 0 ? `[${items.join(', ')}]` : '';
}
