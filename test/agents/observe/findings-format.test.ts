import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFindingsFile } from '../../../src/agents/observe/findings-format.js';

const line = 'MAJOR | high | src/a.ts:3-9 | a \\| b is wrong | It breaks. | Use or.';
const end = (total: number) => `END OF FINDINGS (${total} total)`;
const parse = (...lines: string[]) => parseFindingsFile('f.md', lines.join('\n'));

test('reads the fields, with any line ends and a byte-order mark', () => {
  const detail = 'It breaks.\nFix: Use or.\nConfidence: high';
  const findings = [{ severity: 'major', file: 'src/a.ts', line: 3, title: 'a | b is wrong', detail }];
  expect(parse(line, end(1))).toEqual(findings);
  expect(parse(`\ufeff${line}\r`, `${end(1)}\r`, '')).toEqual(findings);
  expect(parse('NO FINDINGS', end(0))).toEqual([]);
});

test.each(['a.ts:1, b.ts:2', 'section 3'])('a finding at "%s" names no one file', (where) => {
  expect(parse(`nit | low | ${where} | t | c | f`, end(1))).toEqual([
    { severity: 'nit', title: 't', detail: `Where: ${where}\nc\nFix: f\nConfidence: low` },
  ]);
});

test.each([
  [[line], 'does not end with'],
  [[line, end(1), 'Done.'], 'does not end with'],
  [[end(0)], 'has neither'],
  [[line, end(2)], 'counts 2 findings and holds 1'],
  [['NO FINDINGS', end(1)], 'counts 1 findings and holds 0'],
  [['NO FINDINGS', line, end(1)], 'on line 1'],
  [[line, '', line, end(2)], 'on line 2'],
  [[line.replace('MAJOR', 'HIGH'), end(1)], 'on line 1'],
  [[line.replace('\\|', '|'), end(1)], 'on line 1 (write \\| for a pipe'],
])('%j is no verdict', (lines, fault) => {
  expect(() => parse(...lines)).toThrow(fault);
});

test('nothing but the clean file reads as clean, and every refusal is ours', () => {
  const piece = fc.oneof(fc.constantFrom(line, 'NO FINDINGS', end(0), end(1), ''), fc.string());
  const property = fc.property(fc.array(piece, { maxLength: 4 }), (lines) => {
    let findings: unknown[];
    try {
      findings = parse(...lines);
    } catch (error) {
      return (error as Error).name === 'GateError';
    }
    return findings.length > 0 || lines.join('\n').trim() === `NO FINDINGS\n${end(0)}`;
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
