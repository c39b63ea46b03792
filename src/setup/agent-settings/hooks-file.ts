import { getNodeValue, type Node } from 'jsonc-parser';
import { launcherPath } from './entry.js';
import type { HookEntries } from './hook-entries.js';
import { append, member, parseObject, removeNode, replaceNode } from './jsonc.js';
import { brokenSettings, type SettingsFile } from './settings-file.js';

/** A JSON file with a list for each event under `hooks`. `required` has the other keys that its host demands. */
export function hooksFile(path: string, entries: HookEntries, required: object = {}): SettingsFile {
  const blank = `${JSON.stringify(required, null, 2)}\n`;
  return {
    path,
    add(original, where): string {
      let text = removeOurs(
        renewed(original.trim() === '' ? blank : original, where, entries),
        where,
        entries,
      );
      for (const [key, value] of Object.entries({ ...required, hooks: {} })) {
        const root = parseObject(text, where);
        if (!member(root, key)) text = append(text, root, value, key);
      }
      for (const [event, list] of Object.entries(entries)) {
        for (const entry of list) text = addEntry(text, where, event, entry);
      }
      return text;
    },
    remove(original, where): string {
      if (!original.includes(launcherPath)) return original;
      const text = removeOurs(original, where, {});
      return text.replace(/\s/g, '') === blank.replace(/\s/g, '') ? '' : text;
    },
  };
}

/** An outdated entry that is ours alone gives its place to the current one, so that no other moves. */
function renewed(original: string, file: string, entries: HookEntries): string {
  let text = original;
  for (const [event, [entry]] of Object.entries(entries)) {
    const items = member(member(parseObject(text, file), 'hooks'), event)?.children ?? [];
    const old = items.find((item) => hooksIn(item).length === 1 && hooksIn(item).every(isOurs));
    if (old && entry && !items.some((item) => isSame(item, entry))) text = replaceNode(text, old, entry);
  }
  return text;
}

/** New entries go last, and current ones stay put: Codex keeps its trust by position. */
function addEntry(text: string, file: string, event: string, entry: object): string {
  const hooks = member(parseObject(text, file), 'hooks');
  if (hooks?.type !== 'object') throw brokenSettings(file, 'has a "hooks" that is not an object');
  const list = member(hooks, event);
  if (!list) return append(text, hooks, [entry], event);
  if (list.type !== 'array') throw brokenSettings(file, `has a "hooks.${event}" that is not a list`);
  return list.children?.some((item) => isSame(item, entry)) ? text : append(text, list, entry);
}

function removeOurs(original: string, file: string, kept: HookEntries): string {
  for (let text = original; ; ) {
    const hook = findOurs(text, file, kept);
    if (!hook) return text;
    text = removeNode(text, withEmptiedParents(text, hook));
  }
}

/** A hook of ours that is not in one of the `kept` entries. */
function findOurs(text: string, file: string, kept: HookEntries): Node | undefined {
  const events = member(parseObject(text, file), 'hooks')?.children ?? [];
  return events
    .flatMap(({ children: [key, list] = [] }) => {
      const current = Object.hasOwn(kept, key?.value) ? kept[key?.value] : [];
      return list?.children?.filter((item) => !current?.some((entry) => isSame(item, entry))) ?? [];
    })
    .flatMap(hooksIn)
    .find(isOurs);
}

function hooksIn(entry: Node): Node[] {
  return member(entry, 'hooks')?.children ?? [entry];
}

function isOurs(hook: Node): boolean {
  return ['command', 'bash'].some((key) => `${member(hook, key)?.value}`.includes(launcherPath));
}

/** The outermost node that is there only to hold this one, and holds no comment. */
function withEmptiedParents(text: string, node: Node): Node {
  const container = node.parent?.type === 'property' ? node.parent.parent : node.parent;
  if (!container?.parent || container.children?.length !== 1) return node;
  // A group's matcher means nothing without its hooks.
  const owner = container.parent.parent;
  const outer = container.type === 'array' && owner?.parent?.type === 'array' ? owner : container;
  const source = text.slice(outer.offset, outer.offset + outer.length);
  return source.replace(/"(?:[^"\\]|\\.)*"/g, '').includes('/') ? node : withEmptiedParents(text, outer);
}

/** Hosts rewrite their settings, with the keys in an order of their own. */
function isSame(node: Node, entry: object): boolean {
  return canonical(getNodeValue(node)) === canonical(entry);
}

function canonical(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    inner && typeof inner === 'object' && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}
