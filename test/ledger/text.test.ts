import { expect, test } from 'vitest';
import { firstCharacters, isBlank, oneLine, squeeze } from '../../src/ledger/text.js';

const breaks = [0x0a, 0x0b, 0x0c, 0x0d, 0x1c, 0x1d, 0x1e, 0x85, 0x2028, 0x2029];
const enSpaces = Array.from({ length: 11 }, (_, index) => 0x2000 + index);
const spaces = [...breaks, 0x09, 0x1f, 0x20, 0xa0, 0x1680, ...enSpaces, 0x202f, 0x205f, 0x3000];

test('over every code point, only breaks and lone surrogates change, and only spaces are trimmed', () => {
  const wrong = [];
  for (let code = 0; code <= 0x10ffff; code++) {
    const character = String.fromCodePoint(code);
    const kept = code >= 0xd800 && code <= 0xdfff ? '\uFFFD' : character;
    const inside = breaks.includes(code) ? ' ' : kept;
    const edge = spaces.includes(code) ? '' : kept;
    if (oneLine(`${character}a${character}b\nc${character}`) !== `${edge}a${inside}b c${edge}`)
      wrong.push(code);
  }
  expect(wrong).toEqual([]);
});

test.each([
  ['  untrimmed\t', '  untrimmed\t'],
  ['a \n b', 'a   b'],
  ['a\r\n\u2028b', 'a b'],
  ['\n\r\x85', ''],
  ['\ud83d\n\ude00', '\uFFFD \uFFFD'],
  [' \ud83d ', ' \uFFFD '],
])('the one-line rule turns %j into %j', (text, expected) => {
  expect(oneLine(text)).toBe(expected);
});

test('squeezing and blankness use the same spaces', () => {
  expect(squeeze('\x1f a \t\n\xa0b\uFEFF ')).toBe('a b\uFEFF');
  expect(['', ' \x85\x1f', '\uFEFF'].map(isBlank)).toEqual([true, true, false]);
});

test('a cap counts characters, not code units', () => {
  expect([firstCharacters('😀😀😀', 2), firstCharacters('abc', 2)]).toEqual(['😀😀', 'ab']);
});
