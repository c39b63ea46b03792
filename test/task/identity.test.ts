import { expect, test } from 'vitest';
import { currentIdentity, issueOfBranch } from '../../src/task/identity.js';
import { taskFilePath } from '../../src/task/index.js';
import { TaskSandbox, taskFile } from './support.js';

const issueIn = async (box) => (await currentIdentity(box.repository, box.env)).issue;

test.each([
  ['fix/cap-retries-232', '232'],
  ['232-cap-retries', '232'],
  ['feat/232/retries', '232'],
  ['fix/issue-232-retries', '232'],
  ['GH-232', '232'],
  ['main', 'none'],
  ['release/1.2', 'none'],
  ['2fa-login', 'none'],
  ['chore/close-issue-45-and-merge', 'none'],
  ['154-follow-up-232', 'none'],
])('the branch %s names issue %s', (branch, issue) => {
  expect(issueOfBranch(branch)).toBe(issue);
});

test('task start comes before the variable, which comes before the branch', async () => {
  const box = new TaskSandbox('fix-1');
  box.env.GITHUB_ISSUE = ' ';
  expect(await issueIn(box)).toBe('1');
  box.env.GITHUB_ISSUE = '#2';
  expect(await issueIn(box)).toBe('2');
  await box.start('3');
  expect(await issueIn(box)).toBe('3');
  expect(JSON.parse(box.read('.git/review-gate/task.json'))).toEqual({
    format: 1,
    issue: '3',
    branch: 'fix-1',
    variable: '2',
  });
});

test.each([
  ['another branch', '', 'git switch -qc other'],
  ['another branch and back', '', 'git switch -qc other; git switch -q main'],
  ['a new branch of the same name', '', 'git switch -qc t; git branch -qD main; git switch -qc main'],
  ['a detached HEAD', '', 'git switch -q --detach'],
  [
    'another detached HEAD',
    'git commit -q --allow-empty -m 2; git switch -q --detach',
    'git checkout -q HEAD~',
  ],
  [
    'another commit, with no reflog',
    'git config core.logAllRefUpdates false; rm -r .git/logs; git commit -q --allow-empty -m 2; git switch -q --detach',
    'git checkout -q HEAD~',
  ],
])('the issue does not outlive a switch to %s', async (_, before, change) => {
  const box = new TaskSandbox();
  box.run(before);
  await box.start('154');
  expect(await issueIn(box)).toBe('154');
  box.run(change);
  expect(await box.inject()).toEqual({ warning: expect.stringContaining('was written for issue #154') });
  expect(box.exists('.git/review-gate/task.json')).toBe(false);
});

test('the issue does not outlive a change of the variable', async () => {
  const box = new TaskSandbox();
  box.env.GITHUB_ISSUE = '154';
  await box.start('154');
  box.env.GITHUB_ISSUE = '232';
  expect(await box.inject()).toEqual({ warning: expect.stringContaining('the current work is issue #232') });
});

const commits = 'for n in 1 2 3; do git commit -q --allow-empty -m $n; done';

test.each([
  ['commits', '', `${commits}; git checkout -q main`],
  ['a stopped rebase', commits, 'git rebase -q --exec false HEAD~ || true'],
  ['a bisection', commits, 'git bisect start HEAD HEAD~3'],
  ['commits on a detached HEAD', 'git switch -q --detach', commits],
])('the checklist stays through %s', async (_, before, change) => {
  const box = new TaskSandbox();
  box.run(before);
  await box.start('none');
  box.run(change);
  expect(await box.inject()).toEqual({ checklist: box.read(taskFilePath) });
});

test('the issue stays through the first commit', async () => {
  const box = new TaskSandbox();
  box.run('git init -q ../new');
  box.cwd = box.path('../new');
  await box.start('154');
  box.run(commits);
  expect(await issueIn(box)).toBe('154');
});

test('each worktree has its own issue', async () => {
  const box = new TaskSandbox();
  await box.start('154');
  box.run('git worktree add -q --detach ../second');
  box.cwd = box.path('../second');
  expect(await issueIn(box)).toBe('none');
  await box.start('232');
  box.run(commits);
  expect([await issueIn(box), box.run('git status --porcelain')]).toEqual(['232', '']);
  box.cwd = box.path('../repo');
  expect(await issueIn(box)).toBe('154');
});

test.each(['{', '{"format":2,"issue":"154","branch":"main"}'])(
  'the memory %s is not used',
  async (memory) => {
    const box = new TaskSandbox();
    box.write('.git/review-gate/task.json', memory);
    expect(await issueIn(box)).toBe('none');
  },
);

test('a mistyped variable injects nothing and moves nothing', async () => {
  const box = new TaskSandbox('fix-154');
  box.plant(taskFile('- Issue: 154'));
  box.env.GITHUB_ISSUE = '23z';
  expect(await box.inject()).toMatchInlineSnapshot(`
    {
      "warning": ".claude/pipeline-tasks.md was left out. GITHUB_ISSUE is "23z", which is not an issue number. Give a number such as 232, or "none".",
    }
  `);
  await expect(box.resume()).rejects.toThrow('GITHUB_ISSUE is "23z"');
  expect(box.exists(taskFilePath)).toBe(true);
});
