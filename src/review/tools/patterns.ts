import { createContext, Script } from 'node:vm';
import { type AST, RegExpParser } from '@eslint-community/regexpp';
import picomatch from 'picomatch';
import { type GitPath, pathText } from '../../gate/change.js';
import { errorCode, usageError } from '../../platform/errors.js';

/** A regular expression from a model. */
export interface Pattern {
  regex: RegExp;
  /** A match holds one word of each list. The list that narrows a search most is first. */
  words: string[][];
  hasWords(text: string): boolean;
}

export function parsePattern(typed: string): Pattern {
  const source = typed.replace(/^\(\?i\)/, '');
  const flags = source === typed ? '' : 'i';
  if (/\[:[a-z]+:\]/.test(source)) throw usageError('There are no POSIX classes.', 'Use \\s, \\w or \\d.');
  const words = wordsIn(parse(source), flags).sort(narrowestFirst);
  const tests = words.map(
    (list) => new RegExp(list.map((word) => word.replace(/\W/g, '\\$&')).join('|'), flags),
  );
  return {
    regex: new RegExp(source, flags),
    words,
    hasWords: (text) => tests.every((test) => test.test(text)),
  };
}

function parse(source: string): AST.Pattern {
  try {
    // The syntax of Node 20.
    return new RegExpParser({ ecmaVersion: 2024 }).parsePattern(source);
  } catch (error) {
    throw usageError((error as Error).message, 'Put a backslash before a literal ( ) [ ] { } * + ? . or |.');
  }
}

/** Lists of words, such that whatever this part of a pattern matches holds a word of each. */
function wordsIn({ alternatives }: { alternatives: AST.Alternative[] }, flags: string): string[][] {
  const branches = alternatives.map(({ elements }) => wordsInRow(elements, flags));
  if (branches.length === 1) return branches.flat();
  const best = branches.map((lists) => lists.sort(narrowestFirst)[0]);
  return best.every((list) => list !== undefined) ? [best.flat()] : [];
}

function wordsInRow(elements: AST.Element[], flags: string): string[][] {
  const lists: string[][] = [];
  let word = '';
  for (const element of [...elements, undefined]) {
    if (element?.type === 'Character' && isPlain(element.value, flags)) {
      word += String.fromCharCode(element.value);
      continue;
    }
    if (word !== '') lists.push([word]);
    word = '';
    if (element?.type === 'Group' || element?.type === 'CapturingGroup')
      lists.push(...wordsIn(element, flags));
    if (element?.type === 'Quantifier' && element.min > 0)
      lists.push(...wordsInRow([element.element], flags));
  }
  return lists;
}

/** Whether git, which compares bytes, finds this character wherever a regular expression does. */
function isPlain(code: number, flags: string): boolean {
  return code >= 0x20 && code < (flags === 'i' ? 0x80 : 0xd800);
}

function narrowestFirst(a: string[], b: string[]): number {
  const shortest = (list: string[]): number => Math.min(...list.map((word) => word.length));
  return shortest(b) - shortest(a);
}

export interface Glob {
  /** A folder or a file that holds all that it matches. */
  under: string;
  /** What git can understand of it. They match no less. */
  pathspecs: string[];
  /** Whether it is too plain to be slow on any name. */
  isQuick: boolean;
  select(paths: GitPath[]): GitPath[];
}

/** As in `.gitignore`: one with no slash matches at any depth, and a folder stands for all that is in it. */
export function parseGlob(typed = ''): Glob {
  const isNegated = typed.startsWith('!');
  const body = typed.slice(Number(isNegated));
  const name = fromTop(body);
  if (name === '') return { under: '.', pathspecs: ['.'], isQuick: true, select: (paths) => paths };
  const glob = body.includes('/') ? name : `**/${name}`;
  const matches = picomatch([glob, `${glob}/**`], { dot: true, flags: 's' });
  // A name such as `app/(shop)/[id]` is more likely meant as it stands.
  const isSelected = (path: string): boolean => `${path}/`.startsWith(`${name}/`) || matches(path);
  const under = (!isNegated && /^[\w ./-]+(?=\/|$)/.exec(glob)?.[0]) || '.';
  const ending = isNegated || under === glob ? undefined : /\.(\w+|\{\w+(?:,\w+)+\})$/.exec(glob)?.[1];
  return {
    under,
    pathspecs: ending?.match(/\w+/g)?.flatMap((end) => [`${under}/*.${end}`, `${under}/*.${end}/*`]) ?? [
      under,
    ],
    isQuick: /^[\w ./*-]*(\{[\w,]*\})?$/.test(glob) && glob.split(/\*+/).length <= 3,
    select(paths): GitPath[] {
      const selected = inTime(() => paths.filter((path) => isSelected(pathText(path)) !== isNegated));
      if (!selected) throw usageError('This glob is too slow.', 'Use fewer wildcards.');
      return selected;
    },
  };
}

/** A path as a model may write it, without `./` or a slash at either end. */
export function fromTop(typed: string): string {
  const names = typed.split('/').filter((name) => name !== '' && name !== '.');
  if (names.includes('..'))
    throw usageError('A path counts from the top of the repository, and has no "..".');
  return names.join('/');
}

const longestMatch = 1000;
const context = createContext({});
const call = new Script('work()');

/** The result of some matching, or nothing if that took a second. Only `vm` can stop a regular expression. */
export function inTime<Result>(work: () => Result): Result | undefined {
  try {
    return call.runInContext(Object.assign(context, { work }), { timeout: longestMatch });
  } catch (error) {
    if (errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  }
}
