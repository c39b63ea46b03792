import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

function reviewed(...files: string[]) {
  const project = new Project();
  for (const file of files) project.edit(file);
  project.review();
  return project;
}

test.each([
  ['committed with -a', 'git commit -am done'],
  ['staged afterwards', 'git add -A && git commit -m done'],
  ['split into one commit per file', 'git commit -m one a.js && git commit -m two b.js'],
  ['stashed and popped', 'git stash && git stash pop && git commit -am done'],
  ['carried to a new branch', 'git switch -c topic && git commit -am done'],
  ['committed and reworded', 'git commit -am done && git commit --amend -m better'],
  ['committed, undone and committed again', 'git commit -am done && git reset HEAD~ && git commit -am again'],
  [
    'amended to leave a file out',
    'git commit -am done && git checkout HEAD~ -- b.js && git commit --amend --no-edit',
  ],
  ['committed from a subdirectory', 'cd src && git commit -am done'],
  ['committed beside a new scratch file', 'echo x > notes.log && git commit -am done'],
  ['committed beside a later edit elsewhere', 'git add -A && echo x >> src/c.js && git commit -m done'],
  [
    'moved to a linked worktree',
    'git stash && git worktree add ../other && cd ../other && git stash pop && git commit -am done',
  ],
  [
    'committed after the repository was moved',
    'mv ../repo ../moved && cd ../moved && git commit -am done && mv ../moved ../repo',
  ],
  [
    'saved with CRLF that git converts',
    'git config core.autocrlf input && sed -i "s/$/\\r/" a.js && git commit -am done',
  ],
])('reviewed work stays reviewed when it is %s', (_, command) => {
  const project = reviewed('a.js', 'b.js');
  project.allows(command);
  project.allows('git push origin --all');
});

test('two reviews in a row cover one commit', () => {
  const project = reviewed('a.js');
  project.edit('a.js');
  project.edit('b.js');
  project.review();
  project.allows('git commit -am both');
});

test('a commit that another hook stopped can be tried again', () => {
  const project = reviewed('a.js');
  project.write('.git/hooks/commit-msg', '#!/bin/sh\nexit 1\n', 0o755);
  expect(project.try('git commit -am first').status).toBe(1);
  project.allows('rm .git/hooks/commit-msg && git commit -am second');
});

test('an empty commit needs no review', () => {
  new Project().allows('git commit --allow-empty -m nothing');
});

test('once half of a reviewed file is committed, the other half is still reviewed', () => {
  const project = new Project();
  project.run('sed -i 1s/.*/top/ a.js && git add a.js');
  project.edit();
  project.review();
  project.allows('git commit -m half && git commit -am rest && git push');
});

test('the halves of a reviewed rename can be committed one by one', () => {
  const project = new Project();
  project.run('mv b.js z.js');
  project.review();
  project.allows('git add z.js && git commit -m add && git commit -am remove');
});

test('a nested repository with no commit is no change', () => {
  const project = reviewed('a.js');
  project.run('git init -q vendor');
  expect(project.status().state).toBe('satisfied');
});

test('any file name is reviewed and committed', () => {
  const project = new Project();
  for (const name of ['a b.js', '-n.js', ':(top)*.js', 'two\nlines.js', 'quo"te\\.js', 'é.js'])
    project.edit(name);
  project.run(`echo x > "$(printf 'caf\\351.js')"`);
  project.review();
  project.allows('git add -A && git commit -m names');
});

test('two names that decode alike are two files', () => {
  const project = new Project();
  project.run(`echo x > "$(printf 'a\\351.js')"`);
  project.review();
  project.refuses(`echo x > "$(printf 'a\\350.js')" && git add -A && git commit -m both`);
});
