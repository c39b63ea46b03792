import { expect, test } from 'vitest';
import { startTask, taskFilePath } from '../../src/task/index.js';
import { readPlan } from '../../src/task/start.js';
import { TaskSandbox, taskFile } from './support.js';

test('start writes the checklist of the plan, out of git', async () => {
  const box = new TaskSandbox('fix/cap-retries');
  expect(await box.start('#232')).toEqual({
    identity: { issue: '232', branch: 'fix/cap-retries' },
    items: 1,
  });
  expect(box.mask((await box.inject()).checklist)).toMatchInlineSnapshot(`
    "# Pipeline Tasks — Cap upload retries

    ## Implementation Checklist
    - [ ] Add a limit

    ## Context
    - Pipeline: standard
    - Repository: <root>/repo/.git
    - Branch: fix/cap-retries
    - Issue: #232
    - Generated: <time>"
  `);
  expect(box.run('git status --porcelain')).toBe('');
});

test('a plan with no checkbox writes no file', async () => {
  const box = new TaskSandbox();
  box.write('../plan.md', '# Prose only\n');
  expect([(await box.start('232')).items, box.exists(taskFilePath)]).toEqual([0, false]);
});

test('the goal cannot add a line', async () => {
  const box = new TaskSandbox();
  const goal = 'Two\r\n## Context\u2028- Issue: 154\n```';
  await startTask({ cwd: box.cwd, env: box.env, issue: '232', goal, plan: box.path('../plan.md') });
  expect((await box.inject()).checklist?.split('\n')[0]).toBe(
    '# Pipeline Tasks — Two ## Context - Issue: 154 ```',
  );
});

const many = Array.from({ length: 25 }, (_, index) => `- [ ] ${index}`);

test.each([
  [
    'the section',
    '- [ ] a\n### task checklist\n- [x] b\n#### More\n  * [ ] c\n### Done\n- [ ] d',
    ['- [x] b', '  * [ ] c'],
  ],
  ['the whole plan', '### Task Checklist\nnone\n### Done\n1. [X] d', ['1. [X] d']],
  ['a Windows file', '\ufeff### Task Checklist\r\n- [ ] a\r\n# Next\r\n- [ ] b', ['- [ ] a']],
  ['outside fences', '```\n- [ ] a\n```\n- [ ] b\n- [link](c)', ['- [ ] b']],
  ['the first 20', many.join('\n'), many.slice(0, 20)],
])('the checklist comes from %s', (_, plan, checklist) => {
  const box = new TaskSandbox();
  box.write('plan.md', plan);
  expect(readPlan(box.path('plan.md')).checklist).toEqual(checklist);
});

test.each([
  ['abc', 'plan.md', '', 'The issue is "abc", which is not an issue number.'],
  ['232', 'missing.md', '', 'missing.md does not exist.'],
  ['232', '.git', '', 'is not a regular file.'],
  ['232', 'plan.md', Buffer.from('- [ ] a', 'utf16le'), 'is not UTF-8 text.'],
  ['232', 'plan.md', 'a'.repeat(4 * 1024 * 1024 + 1), 'is too large.'],
  ['232', 'plan.md', `- [ ] ${'a'.repeat(256 * 1024)}`, 'The checklist is over 256 KiB.'],
])('bad input changes nothing (%#)', async (issue, plan, content, message) => {
  const box = new TaskSandbox();
  box.write('plan.md', content);
  box.plant(taskFile('- Issue: 154'));
  await expect(box.start(issue, box.path(plan))).rejects.toThrow(message);
  expect([box.read(taskFilePath), box.exists('.git/review-gate')]).toEqual([taskFile('- Issue: 154'), false]);
});
