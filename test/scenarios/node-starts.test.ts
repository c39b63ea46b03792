import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

/** How often a script makes a hook start Node. */
function nodeStarts(project: Project, script: string) {
  project.program('counting-node', `echo >> ${project.root}/starts; exec ${process.execPath} "$@"`);
  project.write('.git/review-gate/node', `${project.bin}/counting-node\n`);
  project.write('../starts', '');
  const { status } = project.try(script);
  return { starts: project.read('../starts').length, passed: status === 0 };
}

test.each([
  ['everything', 'git add -A && git commit -m x', 0],
  ['the tracked files', 'git commit -am x', 0],
  ['what was staged', 'git commit -m x', 0],
  ['one file of several', 'git commit -m x b.js', 1],
  ['an amend', 'git commit -a --amend --no-edit', 1],
  ['one file as an amend', 'git commit --amend --no-edit b.js', 1],
])('committing %s after a review starts Node no more than it must', (_, command, starts) => {
  const project = new Project();
  project.land();
  project.run('echo x >> a.js && git add a.js && echo x >> b.js && echo x > new.js');
  project.review();
  expect(nodeStarts(project, command)).toEqual({ starts, passed: true });
});

test.each([
  ['a plain refusal', 'echo x >> b.js; git commit -am x', false],
  ['a refusal under --no-verify', 'echo x >> b.js; git commit -nam x', false],
  [
    'an amend that takes a file back out',
    'git checkout HEAD~ -- a.js; git commit --amend --allow-empty --no-edit',
    true,
  ],
  ['the same tree as a commit of its own', 'git checkout HEAD~ -- a.js; git commit -m x', false],
])('%s starts Node once', (_, script, passed) => {
  const project = new Project();
  project.land();
  expect(nodeStarts(project, script)).toEqual({ starts: 1, passed });
});

test('an amend that leaves a replay of part of the commit passes', () => {
  const project = new Project();
  project.run(
    'sed -i 1s/.*/top/ a.js && review-gate review && echo end >> a.js && review-gate review && git commit -qam both',
  );
  expect(nodeStarts(project, 'sed -i 1s/.*/1/ a.js; git commit -a --amend --no-edit')).toEqual({
    starts: 1,
    passed: true,
  });
});

test('a checkpoint starts Node once', () => {
  const project = new Project({ config: { checkpoints: 'wip' } });
  project.land();
  expect(nodeStarts(project, 'echo x >> a.js; git commit -am WIP')).toEqual({ starts: 1, passed: true });
});

test('a fetch of many refs and a clean rebase start no Node', () => {
  const project = new Project();
  project.land();
  project.land();
  project.teammate('echo x >> b.js');
  project.run('for n in $(seq 30); do git -C ../origin.git branch b$n; done');
  expect(nodeStarts(project, 'git fetch && git rebase origin/main')).toEqual({ starts: 0, passed: true });
});
