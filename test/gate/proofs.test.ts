import fc from 'fast-check';
import { stringify } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { toGitPath } from '../../src/gate/change.js';
import { keepsTheWords } from '../../src/gate/proofs/format.js';
import { liesBetween } from '../../src/gate/proofs/part.js';
import { holdsOwnVersion } from '../../src/gate/proofs/proof.js';
import { isVersionBump } from '../../src/gate/proofs/version.js';

const seeded = { seed: 1, numRuns: 300 };

describe('a part', () => {
  const text = (lines: string) => [...lines].map((line) => `${line}\n`).join('');
  const lines = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 5 });

  /** Every text on some shortest way from one to the other, found by adding and removing a line at a time. */
  function onShortestWay(from: string, to: string) {
    const stepsFrom = (start: string) => {
      const steps = new Map([[start, 0]]);
      for (const [now, count] of steps) {
        for (let at = 0; at <= now.length; at += 1) {
          const added =
            now.length < 6 ? ['a', 'b', 'c'].map((line) => now.slice(0, at) + line + now.slice(at)) : [];
          for (const next of [now.slice(0, at) + now.slice(at + 1), ...added])
            if (!steps.has(next)) steps.set(next, count + 1);
        }
      }
      return steps;
    };
    const [there, back] = [stepsFrom(from), stepsFrom(to)];
    return (part: string) => there.get(part) + back.get(part) === there.get(to);
  }

  test('is what a search of all the ways finds', () => {
    const property = fc.property(lines, lines, fc.array(lines, { minLength: 20 }), (before, after, parts) => {
      const oracle = onShortestWay(before, after);
      for (const part of parts) expect(liesBetween(text(before), text(part), text(after))).toBe(oracle(part));
    });
    fc.assert(property, { ...seeded, numRuns: 30 });
  });

  test('is any choice of the added and removed lines', () => {
    const edit = fc.tuple(fc.constantFrom('kept', 'added', 'removed'), fc.boolean());
    const property = fc.property(fc.array(edit), (edits) => {
      const withLines = (has) =>
        edits.flatMap((one, index) => (has(...one) ? `line ${index}\n` : [])).join('');
      const part = withLines((kind, isTaken) => kind === 'kept' || (kind === 'added') === isTaken);
      return liesBetween(
        withLines((kind) => kind !== 'added'),
        part,
        withLines((kind) => kind !== 'removed'),
      );
    });
    fc.assert(property, seeded);
  });

  test('keeps the end of its last line', () => {
    expect(liesBetween('a\n', 'a\nb', 'a\nb\nc\n')).toBe(false);
    expect(liesBetween('a\n', 'a\nlast', 'a\nb\nlast')).toBe(true);
  });

  test('is not looked for without end', () => {
    const numbers = Array.from({ length: 20_000 }, (_, index) => `${index}\n`);
    expect(liesBetween(numbers.join(''), numbers.join(''), numbers.toReversed().join(''))).toBe(false);
  });
});

describe('a version bump', () => {
  // Each `own` is the project's version, and each `other` is somebody else's.
  const files = {
    'package.json': (own, other) => ({
      version: own[0],
      config: { version: other[0] },
      dependencies: { version: other[1] },
    }),
    'package-lock.json': (own, other) => ({
      version: own[0],
      packages: {
        '': { version: own[1] },
        'node_modules/a': { version: other[0] },
        b: { version: other[1], resolved: 'x' },
        c: null,
      },
    }),
    'npm-shrinkwrap.json': (own, other) => ({ version: own[0], dependencies: { a: { version: other[0] } } }),
    'bun.lock': (own, other) => ({ workspaces: { app: { version: own[0] } }, version: other[0] }),
    'Cargo.toml': (own, other) => ({
      package: { version: own[0] },
      workspace: { package: { version: own[1] } },
      dependencies: { a: { version: other[0] } },
    }),
    'Cargo.lock': (own, other) => ({
      package: [{ version: own[0] }, { version: other[0], source: 'registry' }],
    }),
    'pyproject.toml': (own, other) => ({
      project: { version: own[0] },
      tool: { poetry: { version: own[1] }, a: { version: other[0] } },
    }),
    'uv.lock': (own, other) => ({
      package: [
        { version: own[0], source: { editable: '.' } },
        { version: own[1], source: { virtual: '.' } },
        { version: other[0], source: { registry: 'x' } },
        { version: other[1] },
      ],
    }),
  };
  const bytes = (name, own, other) =>
    Buffer.from(
      /json|bun/.test(name)
        ? JSON.stringify(files[name](own, other), null, 2)
        : stringify(files[name](own, other)),
    );
  const pair = fc.tuple(fc.constantFrom('1.0.0', '2.1.0-rc.1+b'), fc.constantFrom('1.0.0', '3'));

  test.each(Object.keys(files))("of %s changes no version but the project's", (name) => {
    expect(holdsOwnVersion(toGitPath(`app/${name}`))).toBe(true);
    const property = fc.property(pair, pair, pair, pair, (own, other, newOwn, newOther) => {
      const othersAreSame = bytes(name, own, other).equals(bytes(name, own, newOther));
      return isVersionBump(name, bytes(name, own, other), bytes(name, newOwn, newOther)) === othersAreSame;
    });
    fc.assert(property, { ...seeded, numRuns: 100 });
  });

  test.each([
    ['a command', 'package.json', '{"version":"1"}', '{"version":"1;reboot"}'],
    ['a word', 'package.json', '{"version":"1"}', '{"version":"latest"}'],
    ['a comment', 'Cargo.toml', '[package]\nversion="1"', '[package]\nversion="2" # x'],
    ['a script', 'package.json', `{"version":"1","x":"version='1'"}`, `{"version":"1","x":"version='2'"}`],
    ['a file that does not parse', 'package.json', '{"version":"1"', '{"version":"2"'],
    ['a table that does not parse', 'Cargo.toml', '[package\nversion="1"', '[package\nversion="2"'],
    ['a table under that name', 'package.json', '{"version":{"version":"1"}}', '{"version":{"version":"2"}}'],
  ])('is not %s', (_, name, before, after) => {
    expect(isVersionBump(name, Buffer.from(before), Buffer.from(after))).toBe(false);
  });

  test.each([
    ['package.json', '\ufeff{\r\n"version" : "1",\r\n}'],
    ['Cargo.toml', "\ufeff[package]\r\nversion\t= '1'\r\n"],
    ['pyproject.toml', 'project.version="1"'],
  ])('is found in %s however it is saved', (name, text) => {
    expect(isVersionBump(name, Buffer.from(text), Buffer.from(text.replace('1', '2')))).toBe(true);
  });

  test.each(['node_modules/a/package.json', 'x/vendor/a/Cargo.toml', 'my-package.json', 'package.json.js'])(
    '%s is not ours',
    (path) => {
      expect(holdsOwnVersion(toGitPath(path))).toBe(false);
    },
  );
});

describe("a formatter's output", () => {
  const word = fc.constantFrom('if', 'x1', 'café', '!', '=', '<', '.', '[');
  const filler = fc.constantFrom(' ', '\n\t', ' (', '); ', ', ', " '", '" ', ' {', '} ', ' | ');
  const laidOut = (words, fillers) =>
    Buffer.from(words.map((one, index) => one + fillers[index % fillers.length]).join(''));
  const fillers = fc.array(filler, { minLength: 1 });

  test('counts exactly if it has the same words and operators', () => {
    const words = fc.array(word, { maxLength: 3 });
    const property = fc.property(words, words, fillers, fillers, (one, other, layout, otherLayout) => {
      expect(keepsTheWords(laidOut(one, layout), laidOut(one.toReversed(), otherLayout))).toBe(true);
      const isSame = one.toSorted().join(' ') === other.toSorted().join(' ');
      expect(keepsTheWords(laidOut(one, layout), laidOut(other, otherLayout))).toBe(isSame);
    });
    fc.assert(property, seeded);
  });

  test('may change the case of a word, and not split one', () => {
    expect(keepsTheWords(Buffer.from('0XFF'), Buffer.from('0xff'))).toBe(true);
    expect(keepsTheWords(Buffer.from('ab'), Buffer.from('a b'))).toBe(false);
  });
});

test('a part takes whole lines, the last one too', () => {
  expect(liesBetween('a\n', 'a\nxb\n', 'a\nxc\nyb\n')).toBe(false);
  expect(liesBetween('a\n', 'a\nb', 'a\nbc')).toBe(false);
  expect(liesBetween('', 'ab', 'ab\n')).toBe(false);
});

test('a manifest at the top holds its own version', () => {
  expect(holdsOwnVersion(toGitPath('package.json'))).toBe(true);
});
