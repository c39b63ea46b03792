import { type GitPath, pathText } from '../../gate/change.js';
import { findInBase64, findKeys } from './keys.js';
import { findPasswords } from './passwords.js';
import type { Secret, Span } from './secret.js';
import { findTokens } from './tokens.js';

// Whatever a rule matches, a mask covers nothing that can end a line, a string or a statement, or make a
// call, a pipe or an assignment. So lines keep their numbers, and code keeps its shape.
const inert = /[^\s\p{C}'"`\\(){}[\]<>;,|&=]+(?:=+$)?/gu;
const word = /[\w+/@!#$%^*~-]+(?:\.[\w+/@!#$%^*~-]+){0,8}/g;

/** Replaces credentials by `[secret N]`. The same value always gets the same number. */
export class Masker {
  private readonly numbers = new Map<string, number>();

  /**
   * Give it a whole file, before any diff or excerpt: a part of a key cannot be recognised.
   * Texts that differ still differ afterwards, since what only looks like a mask gains a backslash.
   */
  file(path: GitPath, text: string): string {
    return this.mask(text.replace(/\[secret(?=\\* \d+\])/g, '$&\\'), pathText(path));
  }

  /** For what people and models write. It may quote masks, or a value from a file that was masked before. */
  prose(text: string): string {
    return this.mask(text, '').replace(word, (value) => {
      const number = value.length < 6 || /^[a-z]+$/i.test(value) ? undefined : this.numbers.get(value);
      return number ? `[secret ${number}]` : value;
    });
  }

  /** Takes every string in plain data for prose, so that a field added later is not forgotten. */
  data<Data>(data: Data): Data {
    return JSON.parse(JSON.stringify(data), (_, value) =>
      typeof value === 'string' ? this.prose(value) : value,
    );
  }

  private mask(text: string, name: string): string {
    const pieces = findSecrets(text, name)
      .flatMap((secret) => {
        const spans = secret.flatMap((span) => inertParts(text, span));
        const value = spans.map((span) => text.slice(...span)).join('\n');
        return spans.map(([start, end]) => ({ start, end, value }));
      })
      .sort((a, b) => a.start - b.start || b.end - a.end);
    let masked = '';
    let done = 0;
    for (const { start, end, value } of pieces) {
      if (end <= done) continue;
      masked += `${text.slice(done, start)}[secret ${this.numberOf(value)}]`;
      done = end;
    }
    return masked + text.slice(done);
  }

  private numberOf(value: string): number {
    const number = this.numbers.get(value) ?? this.numbers.size + 1;
    this.numbers.set(value, number);
    return number;
  }
}

function findSecrets(text: string, name: string): Secret[] {
  const findPlain = (plain: string): Secret[] => [
    ...findKeys(plain),
    ...findTokens(plain),
    ...findPasswords(plain, name),
  ];
  return [...findPlain(text), ...findInBase64(text, findPlain)];
}

function inertParts(text: string, [start, end]: Span): Span[] {
  return [...text.slice(start, end).matchAll(inert)].map(({ index, 0: part }) => [
    start + index,
    start + index + part.length,
  ]);
}
