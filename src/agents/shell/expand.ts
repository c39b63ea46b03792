import { unknown } from './call.js';
import type { Budget } from './limits.js';
import { lookUp, type Scope } from './scope.js';
import type { Node, Piece, Word } from './tree.js';

export interface Expansion {
  scope: Scope;
  budget: Budget;
  /** Runs a script in a subshell, and returns what it prints. */
  capture: (script: Node) => string;
}

const mostChoices = 256;

/** The words that one typed word becomes: braces, then variables and output, then splitting. */
export function expandWord(word: Word, expansion: Expansion): string[] {
  const words = choicesOf(word).flatMap((pieces) => split(pieces, expansion));
  expansion.budget.spend('words', words.length);
  return words;
}

/** For a value or a here-document, which stays in one piece. */
export function expandText(word: Word, expansion: Expansion): string {
  return word.map((piece) => valuesOf(piece, expansion).join(' ')).join('');
}

function choicesOf(word: Word): Word[] {
  const amount = word.reduce((sum, piece) => sum * (piece.kind === 'choice' ? piece.options.length : 1), 1);
  const index = word.findIndex(({ kind }) => kind === 'choice');
  const choice = word[index];
  if (choice?.kind !== 'choice' || amount > mostChoices) return [word];
  return choice.options.flatMap((value) => choicesOf(word.with(index, { kind: 'text', value })));
}

function split(word: Word, expansion: Expansion): string[] {
  const words: string[] = [];
  let open: string | undefined;
  for (const piece of word) {
    const values = valuesOf(piece, expansion);
    const isSplit = 'isQuoted' in piece && !piece.isQuoted;
    (isSplit ? values.join(' ').split(/[ \t\n]+/) : values).forEach((value, index) => {
      if (index > 0 && open !== undefined) words.push(open);
      if (index > 0) open = undefined;
      if (value || !isSplit) open = (open ?? '') + value;
    });
  }
  return open === undefined ? words : [...words, open];
}

function valuesOf(piece: Piece, expansion: Expansion): string[] {
  expansion.budget.spend('parts of words', 1);
  const values = evaluate(piece, expansion);
  for (const value of values) expansion.budget.spend('expanded characters', value.length + 1);
  return values;
}

function evaluate(piece: Piece, expansion: Expansion): string[] {
  switch (piece.kind) {
    case 'text':
      return [piece.value];
    case 'variable': {
      const { scope } = expansion;
      if (piece.name === '@') return scope.parameters.slice(1);
      const value = piece.name === '*' ? scope.parameters.slice(1).join(' ') : lookUp(scope, piece.name);
      return [!value && piece.fallback ? expandText(piece.fallback, expansion) : (value ?? unknown)];
    }
    case 'output':
      return [withoutLastNewlines(expansion.capture(piece.script))];
    case 'unknown':
      for (const script of piece.scripts) expansion.capture(script);
      return [unknown];
    case 'choice':
      return [unknown];
  }
}

// A regular expression would take quadratic time over a run of empty lines.
function withoutLastNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n') end -= 1;
  return text.slice(0, end);
}
