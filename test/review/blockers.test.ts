import { expect, test } from 'vitest';
import { orBlockers, readAnswer } from '../../src/review/blockers.js';
import { answerExample } from '../../src/review/prompt.js';
import { Project } from '../support/project.js';

const finding = { severity: 'blocker', file: 'a.js', title: 'Planted fault', detail: 'A } or a ".' };
const blocker = JSON.stringify({ findings: [finding] });
const pass = '{"findings":[]}';
const question = { texts: [answerExample], blockOn: 'major' };
const read = (text: string) => orBlockers(() => readAnswer(text, question), text, question);

test.each([
  ['after a sentence', `It's 5" wide, see http://a/* {\n\`\`\`json\n${blocker}\n\`\`\``],
  ['before a pass', `${blocker}\n${pass}`],
  ['after a pass', `${pass}${blocker}${blocker}`],
  ['in a list of its own', JSON.stringify([finding])],
  ['in an answer that is cut short', `${blocker.slice(0, -2)},{"severity":"ma`],
  ['beside a finding that is malformed', JSON.stringify({ findings: [{ severity: 'high' }, finding] })],
  ['with a bad line', JSON.stringify({ findings: [{ line: { from: 1 }, ...finding }] })],
  ['under a repeated key', `${blocker.slice(0, -1)},"findings":[]}`],
  ['beside a reported failure', JSON.stringify({ findings: [finding], error: 'cut off' })],
  ["in a wrapper's string", JSON.stringify({ result: JSON.stringify({ text: `So: ${blocker}` }) })],
  ['in reasoning that never ends', `<think>${blocker}`],
])('a blocker %s counts, and covers nothing', (_, text) => {
  expect(read(text)).toStrictEqual({ findings: [finding], resolved: [], isPartial: true });
});

test('a blocker in the reasoning, or in an earlier message, outweighs a pass', () => {
  expect(read(`<think>${blocker}</think>${pass}`)).toStrictEqual({ findings: [finding], resolved: [] });
  expect(readAnswer(pass, question, blocker).findings).toEqual([finding]);
  expect(read(`<think>${blocker.replace('Planted', 'Draft')}</think>${blocker}`).findings).toEqual([finding]);
});

test.each([
  `I could not open the files. ${pass}`,
  `Sorry. <think>No.</think>${pass}`,
  `<think>${pass}</think>`,
  `<think>a</think> I could not. <think>b</think>${pass}`,
  `A nit: ${blocker.replace('blocker', 'nit')}`,
  `You asked for ${answerExample}`,
  '{"severity":'.repeat(300),
])('%j is no answer', (text) => {
  expect(() => read(text)).toThrow("The reviewer's answer");
});

test.each([
  ['a sentence', `echo 'I traced it. ${blocker}'; exit`],
  ['a failure', `echo '${blocker}'; exit 1`],
])('a blocker with %s is not asked for again, and no retry resolves it', (_, script) => {
  const project = new Project();
  project.edit();
  project.edit('b.js');
  project.duringReview(script);
  expect(project.try('review-gate review').status).toBe(1);
  expect(project.takePrompts()).toHaveLength(1);
  project.refuses('git commit -m x b.js');

  project.duringReview('');
  expect(project.try('review-gate review').status).toBe(1);
  project.refuses('git commit -am x');
  project.edit();
  project.review();
  project.allows('git commit -am x');
});

test('a blocker in one part of a file counts though another part fails', () => {
  const project = new Project();
  project.run('(echo FAULT; seq -f "long line %g" 12000) >> a.js');
  project.duringReview('grep -q "^+FAULT" "$prompt" || exit 1');
  expect(project.try('review-gate review').status).toBe(3);
  expect(project.status().findings).toHaveLength(1);

  project.duringReview('');
  project.takePrompts();
  expect(project.try('review-gate review').status).toBe(1);
  expect(project.takePrompts().join()).not.toContain('\n+FAULT');
  expect(project.status().findings).toHaveLength(1);
});

test("a blocker in a script's unreadable answer counts, and covers nothing", () => {
  const project = new Project({ config: { observe: { scripts: true } } });
  project.edit();
  project.edit('b.js');
  const post = 'review-gate hook post-review "$(review-gate hook pre-review)"';
  project.try(post, `I traced it. ${blocker}`);
  expect(project.status().findings).toHaveLength(1);
  project.refuses('git commit -m x b.js');
  project.try(post, JSON.stringify({ findings: [], resolved: [project.status().findings[0].id] }));
  project.refuses('git commit -am x');
});
