import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseStatus } from '../../src/fingerprint/status.js';
import { parseRawDiff } from '../../src/git/diff.js';

const [a, b] = ['a'.repeat(40), 'b'.repeat(40)];
const status = `# branch.oid ${a}\0# branch.head main\x001 .M N... 100644 100644 100644 ${a} ${b} one two\0u UU N... 100644 100755 100644 100644 ${a} ${b} ${a} # x\ny\0? ? 1\0`;
const diff = `${a}\0:100644 100755 ${a} ${b} M\0${a}\0:100644 100644 ${a} ${a} R100\0:old\0new\0${b}\0`;

test('names that look like the format are names', () => {
  expect(parseStatus(Buffer.from(status))).toEqual({
    head: a,
    tracked: [
      { path: 'one two', index: `100644:${b}`, onDisk: 'changed' },
      {
        path: '# x\ny',
        index: `100755:${b}`,
        onDisk: 'changed',
        stages: `100644:${a} 100755:${b} 100644:${a}`,
      },
    ],
    untracked: ['? 1'],
  });
  expect(parseRawDiff(Buffer.from(diff)).map((changes) => changes.map(({ path }) => path))).toEqual([
    [],
    [a, ':old', 'new'],
    [],
  ]);
});

test.each([
  [`# branch.oid ${a}\0! ignored\0`, 'git status printed something unexpected: ! ignored'],
  [`# branch.oid ${a}\0x# branch.head y\0`, 'git status printed something unexpected: x# branch.head y'],
  [`# branch.oid ${a}\0x1 .M N... 100644 100644 100644 ${a} ${b} f\0`, 'something unexpected: x1'],
  [
    `# branch.oid ${a}\0xu UU N... 100644 100644 100644 100644 ${a} ${a} ${a} f\0`,
    'something unexpected: xu',
  ],
  ['? file\0', 'git status printed something unexpected: no HEAD'],
  [status.slice(0, -1), "git's output was cut short."],
])('status output that is not understood is an error: %j', (output, message) => {
  expect(() => parseStatus(Buffer.from(output))).toThrow(message);
});

test.each([
  ['status', parseStatus, status],
  ['diff-tree', parseRawDiff, diff],
])('damaged %s output is read or is unavailable, and never crashes the reader', (_, parse, sample) => {
  const place = fc.nat(sample.length);
  const property = fc.property(
    place,
    place,
    fc.string({ unit: fc.constantFrom(...'\0 :1u?#R\n\xff') }),
    (from, to, junk) => {
      try {
        expect(
          JSON.stringify(parse(Buffer.from(sample.slice(0, from) + junk + sample.slice(to), 'latin1'))),
        ).not.toContain('undefined');
      } catch (error) {
        expect(error).toMatchObject({ name: 'GateError', kind: 'unavailable' });
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a file with no mode on disk is gone', () => {
  const output = `# branch.oid ${a}\x001 .D N... 100644 100644 000000 ${a} ${a} f\0`;
  expect(parseStatus(Buffer.from(output)).tracked).toMatchObject([{ onDisk: 'gone' }]);
});
