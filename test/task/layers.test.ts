import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { taskFilePath } from '../../src/task/index.js';
import { TaskSandbox, taskFile } from './support.js';

const of154 = taskFile('- Branch: fix/old-154\n- Issue: #154');
const of232 = taskFile('- Branch: elsewhere\n- Issue: #232');
const moved = 'It was moved to .claude/pipeline-tasks.stale/<folder>/pipeline-tasks.md.';

// Each test calls one layer alone, then looks at the disk itself.
const layers = {
  start: (box) => box.start('232', null),
  resume: (box) => box.resume(),
  inject: (box) => box.inject(),
};

describe.each(Object.entries(layers))('%s, with the other two layers never run', (_, layer) => {
  test.each([
    ['of issue 154', of154],
    ['of no issue', taskFile('- Branch: fix/new-232\n- Issue: none')],
    ['of another repository', taskFile('- Repository: /other/.git\n- Issue: 232')],
    ['that is malformed', taskFile('- Issue: #232 (note)')],
    ['that is too large', of232 + '\n'.repeat(256 * 1024)],
  ])('keeps a file %s from work on 232, and loses nothing', async (_, content) => {
    const box = new TaskSandbox('fix/new-232');
    box.plant(content);
    expect(JSON.stringify(await layer(box))).not.toContain('Old step');
    expect(box.exists(taskFilePath)).toBe(false);
    expect(box.aside()).toEqual([content]);
    expect(box.run('git status --porcelain')).toBe('');
  });

  test('has nothing to do without a file', async () => {
    const box = new TaskSandbox();
    expect((await layer(box)).warning).toBeUndefined();
    expect(box.exists('.claude')).toBe(false);
  });

  test('moves a symlink aside without following it', async () => {
    const box = new TaskSandbox('fix/new-232');
    box.write('../target.md', of232);
    box.run(`mkdir .claude && ln -s ${box.root}/target.md ${taskFilePath}`);
    expect(JSON.stringify(await layer(box))).not.toContain('Old step');
    expect([box.exists(taskFilePath), box.read('../target.md')]).toEqual([false, of232]);
  });
});

test('start moves aside even a matching file, and never over an earlier one', async () => {
  const box = new TaskSandbox();
  for (const content of [of154, of232]) {
    box.plant(content);
    await box.start('232');
  }
  expect(box.aside().sort()).toEqual([of154, of232].sort());
});

test('resume keeps a matching file, and keeps it out of git', async () => {
  const box = new TaskSandbox('fix/new-232');
  box.plant(of232);
  expect(await box.resume()).toEqual({ identity: { issue: '232', branch: 'fix/new-232' }, kept: true });
  expect([box.read(taskFilePath), box.run('git status --porcelain')]).toEqual([of232, '']);
});

test('a matching file is injected as plain text', async () => {
  const box = new TaskSandbox('fix/new-232');
  box.plant(`\ufeff${of232.replaceAll('\n', '\r\n')}\x1b[2J`);
  expect(await box.inject()).toEqual({ checklist: `${of232}\\u001b[2J` });
});

test('an empty file is neither injected nor warned about', async () => {
  const box = new TaskSandbox();
  box.plant('\n');
  expect([await box.inject(), box.read(taskFilePath)]).toEqual([{}, '\n']);
});

test('with no issue, the branch decides', async () => {
  const box = new TaskSandbox();
  const ofMain = taskFile('- Branch: main\n- Issue: none');
  box.plant(ofMain);
  expect(await box.inject()).toEqual({ checklist: ofMain });
  box.run('git switch -qc other');
  expect(box.mask((await box.inject()).warning)).toBe(
    `${taskFilePath} was written for branch main with no issue, but the current work is branch other with no issue. ${moved}`,
  );
});

test.each([
  [of154, 'was written for issue #154, but the current work is issue #232'],
  [
    taskFile('- Repository: /other/.git\n- Issue: 232'),
    'was written for issue #232 in /other/.git, but the current work is issue #232 in <root>/repo/.git',
  ],
  ['- [ ] Step', 'is malformed: it has no "- Issue:" line'],
  [Buffer.from(of232, 'utf16le'), 'is malformed: it is not UTF-8 text'],
])('the warning names the cause (%#)', async (content, cause) => {
  const box = new TaskSandbox('fix/new-232');
  box.plant(content);
  expect(box.mask((await box.inject()).warning)).toBe(`${taskFilePath} ${cause}. ${moved}`);
});

test('a folder in the place of the file is moved aside', async () => {
  const box = new TaskSandbox();
  fs.mkdirSync(box.path(taskFilePath), { recursive: true });
  expect(box.mask((await box.resume()).warning)).toBe(
    `${taskFilePath} is malformed: it is not a regular file. ${moved}`,
  );
});

test('a linked .claude is neither read nor changed', async () => {
  const box = new TaskSandbox('fix/new-232');
  box.write('../shared/pipeline-tasks.md', of232);
  box.run('ln -s ../shared .claude');
  const cause = '.claude is a symlink, so it cannot hold a task file.';
  expect(await box.inject()).toEqual({
    warning: `${taskFilePath} was left out. ${cause} Replace it with a real folder.`,
  });
  await expect(box.start('232')).rejects.toThrow(cause);
  expect(box.run('ls ../shared')).toBe('pipeline-tasks.md');
});

test('a stale file that cannot be moved is still not injected', async () => {
  const box = new TaskSandbox('fix/new-232');
  box.plant(of154);
  box.write('.claude/pipeline-tasks.stale', '');
  expect(await box.inject()).toEqual({ warning: expect.stringContaining('was left out') });
  expect(box.read(taskFilePath)).toBe(of154);
});
