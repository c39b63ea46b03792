import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinAnswers, readReply, unwrap } from '../../../src/agents/observe/reply.js';
import { orBlockers } from '../../../src/review/blockers.js';
import { answerExample } from '../../../src/review/prompt.js';
import { blocker, fault, pass } from './support.js';

const json = JSON.stringify;
const fenced = (text: string) => `\`\`\`json\n${text}\n\`\`\``;
const both = (spec: string, quality: string) =>
  json({
    success: true,
    review: `## Spec Compliance Review\n\n${spec}\n\n\n---\n\n## Code Quality Review\n\n${quality}`,
  });

function read(result: string, question = `Answer like ${answerExample}`) {
  const asked = { texts: [question], blockOn: 'major' };
  return orBlockers(() => joinAnswers(unwrap(result).map((reply) => readReply(reply, asked))), result, asked);
}

test.each([
  pass,
  fenced(pass),
  json({ verdict: 'pass', findings: [] }),
  json({ success: true, review: fenced(pass) }),
  json({ success: true, output: { summary: pass }, status: 'completed' }),
  both(pass, pass),
])('%j is a pass', (result) => {
  expect(read(result)).toEqual({ findings: [], resolved: [] });
});

test.each([
  blocker,
  `I read it.\n${fenced(blocker)}`,
  `I read it.\n\n${blocker}`,
  both(pass, blocker),
  `I found one. ${blocker}`,
  `See {this}:\n${fenced(blocker)}\nElse I would say ${pass}`,
  both(blocker, '(no output)'),
  json({ success: false, review: blocker }),
  `{"review":${json(blocker)},"review":${json(pass)}}`,
])('%j holds a finding', (result) => {
  expect(read(result).findings).toEqual([fault]);
});

test.each([
  '',
  'LGTM',
  `I could not read the files.\n${fenced(pass)}`,
  `You asked for:\n${json({ findings: [{ ...fault, severity: 'nit' }] })}`,
  `${pass}\n${pass}`,
  answerExample,
  `You asked for:\n${fenced(answerExample)}`,
  json({ success: true }),
  json({ success: true, instruction: pass }),
  json({ success: false, review: pass }),
  json({ review: pass, error: { message: 'timed out' } }),
  json({ output: { summary: pass }, status: 'error' }),
  json({ is_error: true, result: pass }),
  json({ verdict: 'fail', findings: [] }),
  both(pass, '(no output)'),
])('%j is no verdict', (result) => {
  expect(() => read(result)).toThrow(/^The reviewer/);
});

test('a tool that hands back its argument has reviewed nothing', () => {
  expect(() => read(pass, pass)).toThrow('only repeats');
});

test('a finding is resolved only if both reviewers say so', () => {
  const resolving = (...resolved: string[]) => json({ findings: [], resolved });
  expect(read(both(resolving('F-1', 'F-2'), resolving('F-2'))).resolved).toEqual(['F-2']);
});

test('no words around a pass leave it a pass', () => {
  const words = fc.string({ minLength: 1 }).filter((text) => text.trim() !== '');
  const property = fc.property(words, fc.constantFrom(pass, fenced(pass)), (text, answer) => {
    expect(() => read(`${text}\n${answer}`)).toThrow(/^The reviewer/);
    expect(() => read(`${answer}\n${text}`)).toThrow(/^The reviewer/);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
