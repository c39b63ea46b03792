import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { tracedCalls } from '../support/trace.js';

function gitCalls(project: Project, script: string) {
  project.try(`rm -f ../trace; GIT_TRACE=${project.root}/trace ${script}`);
  return tracedCalls(project.read('../trace'));
}

function afterRounds() {
  const project = new Project();
  for (const line of [1, 8, 16]) project.run(`sed -i ${line}s/.*/round${line}/ a.js && review-gate review`);
  return project;
}

test('a fresh edit after several rounds of review costs no merge', () => {
  const project = afterRounds();
  project.edit();
  expect(gitCalls(project, 'review-gate status')).toEqual([
    'cat-file',
    'config',
    'rev-parse',
    'status',
    'update-index',
  ]);
  project.run('git add -u');
  expect(gitCalls(project, '.git/review-gate/bin/pre-commit')).toEqual([
    'cat-file',
    'diff-tree',
    'rev-parse',
    'write-tree',
  ]);
});

test('undoing an earlier round is no fresh edit, even with CRLF on disk', () => {
  const project = afterRounds();
  project.run('sed -i 1s/.*/1/ a.js');
  expect(project.status().state).toBe('satisfied');
  project.run('sed -i -e 8s/.*/8/ -e "s/$/\\r/" a.js; git config core.autocrlf true');
  expect(project.status().state).toBe('satisfied');
});

test('nor is it in a file that differs on disk from what git stores', () => {
  const project = new Project();
  project.run(`echo "a.js ident" > .git/info/attributes; sed -i '12s/.*/$Id$/' a.js; review-gate review
    git commit -qam ident; rm a.js; git checkout -q a.js`);
  for (const line of [5, 18]) project.run(`sed -i ${line}s/.*/round${line}/ a.js && review-gate review`);
  project.run('sed -i 5s/.*/5/ a.js');
  expect(project.status().state).toBe('satisfied');
});

test('nor is going back to a line from a round long ago', () => {
  const project = new Project();
  project.run(`sed -i 1s/.*/debug/ a.js; review-gate review
    for try in $(seq 11 20); do sed -i 15s/.*/try$try/ a.js; review-gate review; done`);
  project.allows('sed -i -e 1s/.*/1/ -e 15s/.*/try12/ a.js; git commit -am x');
});

test('with one line of work, the trusted commits are listed once, and again after a fetch', () => {
  const project = new Project();
  project.land();
  project.run('git push -q; echo theirs >> b.js; git add b.js');
  project.status();
  expect(gitCalls(project, 'review-gate status')).not.toContain('rev-list');
  project.teammate('echo theirs >> b.js');
  project.allows('git commit -m picked');
});
