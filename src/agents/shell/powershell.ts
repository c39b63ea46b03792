import type { Budget } from './limits.js';
import { type Command, command, type Node, type Piece, type Word } from './tree.js';

type Token = Partial<
  Record<'hereQuote' | 'here' | 'single' | 'double' | 'redirect' | 'end' | 'target' | 'bare', string>
>;

const tokens = new RegExp(
  [
    String.raw`[ \t\r]+|\x60\r?\n|<#[^]*?(?:#>|$)|(?<![^\s;])#.*|[\d*]?>&\d`,
    String.raw`@(?<hereQuote>['"])\r?\n(?<here>[^]*?)(?:\r?\n\k<hereQuote>@|$)`,
    "'(?<single>[^']*(?:''[^']*)*)'?",
    String.raw`"(?<double>[^"\x60]*(?:(?:\x60[^]|"")[^"\x60]*)*)"?`,
    String.raw`(?<redirect>[\d*]?>>?)`,
    String.raw`(?<end>&&|\|\||[;|&\n{}()])`,
    String.raw`\$(?<target>[\w:]+)[ \t]*=`,
    String.raw`(?<bare>(?:\x60[^]|@\{\w+\}|\$\{[\w:]*\}|[^ \t\r\n'";|&{}()>])+)`,
  ].join('|'),
  'g',
);

const expansions = /(\$\{[\w:]*\}|\$[\w:]+|\$\([^()]*\)?|`[\s\S])/;
const unknownPiece: Piece = { kind: 'unknown', scripts: [] };

/**
 * Splits PowerShell into commands by its quotes and separators, which is no full parse. From the
 * first block, bracket or `||` on, no command counts as sure to run.
 */
export function parsePowerShell(source: string, budget: Budget): Node {
  const nodes: Node[] = [];
  let pending: Token[] = [];
  let start = 0;
  let isSure = true;
  for (const { groups, index } of `${source}\n`.matchAll(tokens)) {
    const token = groups as Token;
    budget.spend('parts of words', 1);
    if (!token.end) {
      pending.push(token);
      continue;
    }
    isSure &&= !'{}()'.includes(token.end);
    const body = statement(pending, source.slice(start, index).trim());
    if (body) nodes.push(isSure ? body : { kind: 'maybe', body });
    isSure &&= token.end !== '||';
    [pending, start] = [[], index + token.end.length];
  }
  // A quote was left open.
  if (pending.length > 0) nodes.push({ kind: 'unreadable', text: source.slice(start) });
  return { kind: 'sequence', nodes };
}

/** `$env:A = 'b'` is an export, and `$a = git commit` runs its right side. */
function statement(all: Token[], typed: string): Node | undefined {
  const right = commandOf(all, typed);
  const target = all.find((token) => token.target)?.target;
  if (!target) return right.words.length + right.outputs.length > 0 ? right : undefined;
  const isValue = /^[^=]*=\s*(['"$\d]|@['"])/.test(typed);
  const value: Word = isValue ? (right.words[0] ?? []) : [{ kind: 'output', script: right, isQuoted: true }];
  const name = target.replace(/^env:/i, '');
  return name === target
    ? command(typed, { assignments: [{ name, value }] })
    : command(typed, { words: [[text('export')], [text(`${name}=`), ...value]] });
}

function commandOf(all: Token[], typed: string): Command {
  const made = command(typed, {});
  let list = made.words;
  let word: Word | undefined;
  for (const token of all) {
    const pieces = piecesOf(token);
    if (token.redirect) list = made.outputs;
    if (pieces && !word) {
      word = [];
      list.push(word);
      list = made.words;
    }
    for (const piece of pieces ?? []) word?.push(piece);
    if (!pieces) word = undefined;
  }
  return made;
}

function piecesOf({ bare, single, double, here, hereQuote }: Token): Piece[] | undefined {
  const literal = hereQuote === "'" ? here : single?.replaceAll("''", "'");
  if (literal !== undefined) return [text(literal)];
  const expandable = here ?? double?.replaceAll('""', '"') ?? bare?.replace(/^~/, '$HOME');
  return expandable?.split(expansions).map((part, index) => (index % 2 === 0 ? text(part) : expansion(part)));
}

function expansion(part: string): Piece {
  if (part.startsWith('`')) return text(part === '`n' ? '\n' : part.slice(1));
  if (part.startsWith('$(')) return unknownPiece;
  if (part === '$null') return text('/dev/null');
  return { kind: 'variable', name: part.replace(/[${}]|env:/gi, ''), isQuoted: true };
}

/** A backslash escapes nothing here, and mostly parts folders. */
function text(value: string): Piece {
  return { kind: 'text', value: value.replaceAll('\\', '/') };
}
