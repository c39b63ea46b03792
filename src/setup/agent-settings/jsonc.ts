import { createScanner, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { brokenSettings, lineEnd, withoutMark } from './settings-file.js';

// The library's own `modify` reflows the neighbours of an edit and drops the comments between them.
// These edits only splice, so that removing what was appended gives back the same bytes.

/** The object that a settings file holds. */
export function parseObject(text: string, file: string): Node {
  if (text.includes('\0')) throw brokenSettings(file, 'is not UTF-8 text (it may have been saved as UTF-16)');
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(withoutMark(text), errors, { allowTrailingComma: true });
  } catch {
    throw brokenSettings(file, 'is nested too deeply');
  }
  if (errors[0]) {
    throw brokenSettings(
      file,
      `is not valid JSON on line ${text.slice(0, errors[0].offset).split('\n').length}`,
    );
  }
  if (root?.type !== 'object') throw brokenSettings(file, 'must hold an object');
  return root;
}

/** The value under a key. Of a repeated key, the hosts take the last. */
export function member(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== 'object') return undefined;
  return object.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

/** Adds a last item to a list, or with a `key` a last member to an object. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const step = indentStep(text);
  const outer = lineEnd(text) + step.repeat(depth(container));
  const json = `${key ? `"${key}": ` : ''}${JSON.stringify(value, null, step)}`;
  const item = `\n${json}`.replaceAll('\n', outer + step);

  const close = end(container) - 1;
  const at = startOfSpace(text, close);
  const last = container.children?.at(-1);
  if (!last) return text.slice(0, at) + item + outer + text.slice(close);
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${item},${text.slice(at)}`;
  return `${text.slice(0, end(last))},${text.slice(end(last), at)}${item}${text.slice(at)}`;
}

export function replaceNode(text: string, node: Node, value: unknown): string {
  const step = indentStep(text);
  const json = JSON.stringify(value, null, step).replaceAll('\n', lineEnd(text) + step.repeat(depth(node)));
  return text.slice(0, node.offset) + json + text.slice(end(node));
}

/** Removes a value from its list or object. */
export function removeNode(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const ownComma = commaAfter(text, node);
  const earlierComma = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;

  const start = startOfSpace(text, node.offset);
  const before = without(text.slice(0, start), earlierComma);
  const after = without(text, ownComma).slice(end(node));
  if (/^(\[\s*\]|\{\s*\})/.test(before.slice(node.parent?.offset) + after)) return before + after.trimStart();
  // What follows must not be pulled up into a line comment.
  const mayEndInComment = before.slice(before.lastIndexOf('\n') + 1).includes('//') && !/^\r?\n/.test(after);
  return before + (mayEndInComment ? text.slice(start, node.offset) : '') + after;
}

function indentStep(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(end(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function startOfSpace(text: string, offset: number): number {
  let start = offset;
  while (/[ \t\r\n]/.test(text.charAt(start - 1))) start--;
  return start;
}

function without(text: string, offset: number | undefined): string {
  return offset === undefined ? text : text.slice(0, offset) + text.slice(offset + 1);
}

function end({ offset, length }: Node): number {
  return offset + length;
}

function depth({ parent }: Node): number {
  return parent ? depth(parent) + (parent.type === 'property' ? 0 : 1) : 0;
}
