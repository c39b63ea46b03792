import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAnswer } from '../../src/review/answer.js';
import { answerSchema } from '../../src/review/answer-schema.js';

const finding = {
  severity: 'major',
  file: 'a.ts',
  line: 3,
  quote: 'i <= n',
  title: 'Off by one',
  detail: 'Use ```<```.',
};
const answer = { findings: [finding], resolved: ['F-1a2b3c4d'] };
const json = JSON.stringify(answer, null, 2);
const pass = '{"findings":[]}';
const fenced = (text: string, tag = 'json') => `\`\`\`${tag}\n${text}\n\`\`\``;
const withFinding = (changes: object) => JSON.stringify({ findings: [{ ...finding, ...changes }] });

function faultOf(text: string) {
  try {
    parseAnswer(text);
  } catch (error) {
    expect(error.kind).toBe('unavailable');
    return error.message.replace("The reviewer's answer ", '').replace('is not in the expected format: ', '');
  }
}

test.each([
  ['bare', json],
  ['with a byte-order mark and CRLF', `\uFEFF${json.replaceAll('\n', '\r\n')}\r\n`],
  ['in a fence', `\n${fenced(json)}\n`],
  ['in a fence with no tag', fenced(json, '')],
  ['in a fence with CRLF and an upper-case tag', fenced(json, 'JSON').replaceAll('\n', '\r\n')],
  ['after a reasoning block', `<think>Is it {right}?</think>\n${fenced(json)}`],
  ['with other case in a severity', json.replace('major', ' Major')],
  ['with a line number as text', json.replace(': 3,', ': "3",')],
  ['with a span of lines', json.replace(': 3,', ': "3-5",')],
  ['with an id in other case', json.replace('F-1a2b3c4d', ' f-1A2B3C4D')],
  ['that calls the code a failure', JSON.stringify({ ...answer, status: 'failed', errors: [] })],
  ['with keys of its own', JSON.stringify({ ...answer, summary: 'One fault', error: null })],
])('reads an answer %s', (_, text) => {
  expect(parseAnswer(text)).toStrictEqual(answer);
});

test.each([
  [{ file: null, line: null, quote: null, detail: null }],
  [{ file: undefined, line: undefined, quote: undefined, detail: undefined }],
  [{ file: '', line: 0, quote: '', detail: '' }],
])('takes %j for absent', (changes) => {
  expect(parseAnswer(withFinding(changes))).toStrictEqual({
    findings: [{ severity: 'major', title: 'Off by one', detail: '' }],
    resolved: [],
  });
});

test.each([
  [' \n', 'is empty'],
  ['Looks \x1b[2Jgood', 'is not one whole JSON value: Looks \\u001b[2Jgood'],
  [`${pass}${pass}`, `is not one whole JSON value: ${pass}${pass}`],
  ['{}', 'findings is missing'],
  ['[]', 'findings is missing'],
  ['null', 'it must be an object'],
  ['{"findings":null}', 'findings must be a list'],
  ['{"findings":["bad"]}', 'findings.0 must be an object'],
  ['{"findings":[],"resolved":"all"}', 'resolved must be a list'],
  ['{"findings":[],"error":"rate limit"}', 'it reports a failure: rate limit'],
  ['{"findings":[],"errors":[{"message":"429"}]}', 'it reports a failure: 429'],
  ['{"findings":[],"status":"timeout"}', 'it reports a failure: {"status":"timeout"}'],
  ['{"findings":[],"is_error":true}', 'it reports a failure: {"is_error":true}'],
  ['{"findings":[],"success":false}', 'it reports a failure: {"success":false}'],
  ['{"findings":[1],"f\\u0069ndings":[]}', 'repeats the key "findings"'],
  [withFinding({ severity: 'high' }), 'findings.0.severity must be one of blocker, major, minor, nit'],
  [withFinding({ title: ' ' }), 'findings.0.title is empty'],
  [withFinding({ line: 1.5 }), 'findings.0.line must be a line number'],
])('refuses %j', (text, fault) => {
  expect(faultOf(text)).toBe(fault);
});

test.each([
  `I could not read the diff.\n${fenced(pass)}`,
  `${fenced(pass)}\nBut there is a blocker in a.ts.`,
  `${fenced(pass)}\n${fenced(json)}`,
  `\`\`\`json\n${pass}`,
])('does not pick a pass out of %j', (text) => {
  expect(faultOf(text)).toMatch(/^is not one whole JSON value/);
});

test('refuses an answer past its limits', () => {
  expect(faultOf(' '.repeat(1_000_001))).toBe('is over 1000000 characters long');
  expect(faultOf('['.repeat(100_000) + ']'.repeat(100_000))).toBe('is nested over 32 levels deep');
  expect(faultOf(JSON.stringify({ findings: Array(1001).fill(finding) }))).toBe(
    'findings has over 1000 entries',
  );
  expect(faultOf('`'.repeat(999_999))).toMatch(/^is not one whole JSON value: `{200}…$/);
});

test('refuses an answer wherever it is cut', () => {
  for (const text of [json, fenced(json)]) {
    for (let end = 0; end < text.length; end++) expect(faultOf(text.slice(0, end))).toBeDefined();
  }
});

test('damage to an answer never turns its finding into a pass, nor escapes as another error', () => {
  const damage = fc.tuple(
    fc.nat(json.length),
    fc.nat(40),
    fc.oneof(fc.string({ unit: 'binary' }), fc.json()),
  );
  const property = fc.property(damage, ([at, length, insert]) => {
    const text = json.slice(0, at) + insert + json.slice(at + length);
    const fault = faultOf(text);
    if (fault) expect(fault).not.toMatch(/\p{Cc}/u);
    else expect(parseAnswer(text).findings).not.toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('the schema requires every key and allows no other, as strict mode asks', () => {
  const valid = new Ajv({ allowUnionTypes: true }).compile(answerSchema);
  expect(valid(answer)).toBe(true);
  expect(valid({ findings: [{ ...finding, file: null, line: null }], resolved: [] })).toBe(true);
  expect(valid({ findings: [] })).toBe(false);
  expect(valid({ ...answer, findings: [{ ...finding, line: undefined }] })).toBe(false);
  expect(valid({ ...answer, findings: [{ ...finding, extra: 1 }] })).toBe(false);
});
