import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isNameOf, mayEnd, mayHold, parseRefs, refName } from '../../../src/receipts/format/ref-name.js';
import { readStatement, writeStatement } from '../../../src/receipts/format/statement.js';

const runs = { seed: 7, numRuns: 300 };
const oid = fc
  .uint8Array({ minLength: 20, maxLength: 20 })
  .map((bytes) => Buffer.from(bytes).toString('hex'));
const version = fc.oneof(
  fc.constant('absent'),
  oid.map((id) => `100644:${id}`),
);
const path = fc.oneof(
  fc
    .uint8Array({ minLength: 1 })
    .map((bytes) => `dir/x${Buffer.from(bytes).toString('latin1').replace(/[\0/]/g, '')}`),
  fc.constantFrom('%41', '%', '__proto__', 'path'),
);
const entry = fc.record({
  path,
  before: version,
  after: version,
  by: fc.constant('model'),
  coveredBy: fc.constant([]),
  proofs: fc.subarray(['format', 'version'], { minLength: 1 }),
  reviewers: fc.array(fc.string({ unit: 'grapheme' }), { maxLength: 3 }),
  passes: fc.constantFrom(1, 'enough'),
  renamedFrom: fc.record({ path, version }),
});
const marks = fc.array(
  oid.map((id) => id.slice(0, 12)),
  { maxLength: 2 },
);
const finding = fc.record({
  id: oid.map((id) => `F-${id.slice(0, 8)}`),
  severity: fc.constantFrom('blocker', 'nit'),
  path,
  title: fc.string({ unit: 'grapheme' }),
  holds: fc.array(fc.record({ path, version, footprint: marks }), { minLength: 1, maxLength: 2 }),
  endings: fc.array(fc.record({ action: fc.constantFrom('resolved', 'dismissed'), left: marks }), {
    minLength: 1,
    maxLength: 2,
  }),
});
const receipt = fc.record({
  format: fc.constant(2),
  findings: fc.array(finding, { minLength: 1, maxLength: 2 }),
  commit: oid,
  time: fc.integer({ min: 0, max: 2 ** 43 }),
  history: fc.array(oid, { maxLength: 3 }),
  changes: fc.array(entry, { minLength: 1, maxLength: 4 }),
});

test('a receipt reads back as it was written, whatever bytes its paths hold', () => {
  fc.assert(
    fc.property(receipt, (written) => void expect(readStatement(writeStatement(written))).toEqual(written)),
    runs,
  );
});

test("a receipt's name leads to it from each of its paths", () => {
  fc.assert(
    fc.property(receipt, oid, (written, id) => {
      const [ref] = parseRefs([[refName(written, id), id]]);
      expect(isNameOf(written, ref)).toBe(true);
      for (const change of written.changes) expect(mayHold([change.path])(ref)).toBe(true);
      for (const { id: ended, holds } of written.findings)
        expect([mayEnd([ended])(ref), mayHold([holds[0].path])(ref)]).toEqual([true, true]);
      expect(ref.open).toBe(written.findings.map(({ severity }) => severity).sort()[0]);
    }),
    runs,
  );
});

test('damaged bytes give a fault or a well-formed receipt, and never an exception', () => {
  fc.assert(
    fc.property(receipt, fc.nat(), fc.nat(8), fc.uint8Array({ maxLength: 4 }), (written, at, cut, junk) => {
      const whole = writeStatement(written);
      const start = at % whole.length;
      const read = readStatement(
        Buffer.concat([whole.subarray(0, start), junk, whole.subarray(start + cut)]),
      );
      if (!('fault' in read)) expect(readStatement(writeStatement(read))).toEqual(read);
    }),
    { ...runs, numRuns: 2000 },
  );
});

test('a value of the wrong kind, or a key that is not known, makes the whole receipt malformed', () => {
  const wrongValue = fc.oneof(fc.constant(null), fc.constant(-1), fc.record({ unknown: fc.jsonValue() }));
  fc.assert(
    fc.property(receipt, fc.nat(), fc.boolean(), wrongValue, (written, at, isNewKey, value) => {
      const statement = JSON.parse(writeStatement(written).toString());
      const { predicate, subject } = statement;
      const holders = [
        statement,
        subject[0],
        predicate,
        predicate.changes[0],
        predicate.changes[0].renamedFrom,
        predicate.findings[0],
        predicate.findings[0].holds[0],
        predicate.findings[0].endings[0],
      ];
      const places = holders.flatMap((holder) => Object.keys(holder).map((key) => [holder, key]));
      const [holder, key] = places[at % places.length];
      holder[isNewKey ? 'voided' : key] = value;
      expect(readStatement(Buffer.from(JSON.stringify(statement)))).toEqual({ fault: 'is malformed' });
    }),
    runs,
  );
});

test.each(['', '/etc', '../x', 'a//b', 'a/./b', 'a\0b'])('the path %j is malformed', (name) => {
  const changes = [{ path: name, before: 'absent', after: 'absent', by: 'exempt' }];
  const statement = writeStatement({
    format: 2,
    commit: 'a'.repeat(40),
    time: 0,
    history: [],
    changes,
    findings: [],
  });
  expect(readStatement(statement)).toEqual({ fault: 'is malformed' });
});

test('deep nesting is malformed like anything else', () => {
  const deep = `{"predicate":${'['.repeat(200_000)}${']'.repeat(200_000)}}`;
  expect(readStatement(Buffer.from(deep))).toEqual({ fault: 'is malformed' });
});
