import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseOwner, renderTaskFile } from '../../src/task/format.js';
import { taskFile } from './support.js';

test.each([
  '- Issue: #232',
  '- Issue: 232',
  'Issue: #232',
  '-Issue:232',
  '  ISSUE:   # 232 ',
  '\n- Issue: 232\n\n- Completed: today\n- Issue: #232',
  '```\n- Issue: 154\n```\n- Issue: 232',
  '````\n```\n- Issue: 154\n````\n~~~\n```\n~~~\n- Issue: 232',
  '```inline```\n- Issue: 232',
  '- Issue: 232\n## Notes\n- Issue: 154',
  '- Branch: a\n## Notes\n- Issue: 232',
])('%j reads as 232', (context) => {
  expect(parseOwner(taskFile(context))).toMatchObject({ issue: '232' });
});

test('a line above the Context section cannot win', () => {
  expect(parseOwner(`Issue: 154\n${taskFile('- Issue: 0232')}`)).toMatchObject({ issue: '0232' });
});

test.each([
  ['* Issue: 232', 'it has no "- Issue:" line'],
  ['  - Issue: 232', 'it has no "- Issue:" line'],
  ['- Issue : 232', 'it has no "- Issue:" line'],
  ['```\n- Issue: 232', 'it has no "- Issue:" line'],
  ['- Issue:', 'its issue is neither a number nor "none"'],
  ['- Issue: 232\n- Issue: #232 (note)', 'its issue is neither a number nor "none"'],
  ['- Issue: 232\n- Issue: 154', 'its issue lines conflict'],
  ['- Issue: none\n- Branch: a\n- Branch: b', 'its branch lines conflict'],
])('%j is malformed', (context, malformed) => {
  expect(parseOwner(taskFile(context))).toEqual({ malformed });
});

const pieces = [
  '\n',
  '\r',
  '\u2028',
  '\0',
  '```',
  '~~~',
  '## Context',
  '- Issue: 154',
  'Branch: x',
  ' ',
  '#',
];
const text = fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary' })) });

test('no goal or step changes whom a file is for', () => {
  const owner = { issue: '232', branch: 'main' };
  const property = fc.property(text, text, (goal, step) => {
    const task = { ...owner, goal, checklist: [`- [ ] ${step}`], repository: '/r', generated: new Date(0) };
    expect(parseOwner(renderTaskFile(task))).toEqual({ ...owner, repositories: ['/r'] });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('any text is either malformed or names an issue that it holds', () => {
  const property = fc.property(text, (content) => {
    const owner = parseOwner(content);
    expect('malformed' in owner || content.includes(owner.issue)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
