/*
 * Finds functions by indentation and by the look of their first line, in any language. A wrong guess costs
 * some context, and never hides a changed line.
 */

/** Indexes of lines, both included. */
export interface Span {
  first: number;
  last: number;
}

const farthest = 300;
const longestHead = 300;

const keyword = /(?:^|[\s(=:])(?:function|def|func|fn|fun|sub|proc)[\s(*]|=>\s*[{(]?\s*$/;
/** As in C, Java and a class of JavaScript: a name and its parameters, which open a block or go on below. */
const signature = /^[\w\s*&<>[\],:~#]*[\w>]\s*\((?:.*[{,)])?\s*$/;
const control = /^(?:if|else|elif|for|foreach|while|do|switch|match|try|catch|with|return|await|throw|new)\b/;
const type = /^(?:\w+ ){0,3}(?:class|struct|enum|interface|trait|type|module)\s+\w|^export\s/;
const topLevelValue = /^(?:(?:pub|const|let|var|static) +)*[\w.]+\s*(?::[^=]*)?=/;
const comment = /^(?:\/\/|\/?\*|#\s|--\s)/;
/** It stands as far left as the first line of its block, and belongs to it. */
const closer = /^(?:[)\]}{]|end\b)/;

/** The innermost function around a line that is indented by `depth`, and stands before `lines[index]`. */
export function functionAround(lines: string[], index: number, depth: number): Span | undefined {
  let outer = depth;
  for (let first = index - 1; first >= Math.max(0, index - farthest) && outer > 0; first -= 1) {
    const line = lines[first] as string;
    if (depthOf(line) >= outer || closer.test(line.trim())) continue;
    if (opensFunction(line)) return { first, last: endOf(lines, first) };
    outer = depthOf(line);
  }
  return undefined;
}

/** The lines that define a function, a type or a top-level value. */
export function definitionsIn(lines: string[]): string[] {
  return lines.filter((line) => {
    const head = line.trim();
    if (head.length > longestHead || depthOf(line) > 4) return false;
    return type.test(head) || topLevelValue.test(line) || (opensFunction(line) && !/[(,]$/.test(head));
  });
}

/** A blank line is inside any block. */
export function depthOf(line: string): number {
  const depth = line.search(/\S/);
  return depth < 0 ? Number.POSITIVE_INFINITY : depth;
}

function opensFunction(line: string): boolean {
  const head = line.trim();
  if (head.length > longestHead || comment.test(head)) return false;
  if (keyword.test(head)) return true;
  // Indented and left open, it is more often a call.
  return signature.test(head) && !control.test(head) && (head.endsWith('{') || depthOf(line) === 0);
}

function endOf(lines: string[], first: number): number {
  const depth = depthOf(lines[first] as string);
  let last = first;
  for (let index = first + 1; index < Math.min(lines.length, first + 2 * farthest); index += 1) {
    const line = lines[index] as string;
    if (depthOf(line) < depth || (depthOf(line) === depth && !closer.test(line.trim()))) break;
    if (line.trim() !== '') last = index;
  }
  return last;
}
