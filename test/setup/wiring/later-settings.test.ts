import { describe, expect, test } from 'vitest';
import { Project } from '../../support/project.js';
import { expectGated, expectPushGated, hasConfigHooks, note, takeNotes, writeHook } from '../support.js';

function withTheirFolder(project: Project) {
  writeHook(project, '../theirs/pre-commit');
  project.write('../theirs.config', `[core]\nhooksPath = ${project.root}/theirs\n`);
  return project;
}

function expectBothToRun(project: Project) {
  expectPushGated(project);
  project.land();
  expect(takeNotes(project)).toEqual(['pre-commit']);
}

test.each([
  ['an include', 'git config include.path "$PWD/../theirs.config"'],
  ['a conditional include', 'git config "includeIf.gitdir:/.path" "$PWD/../theirs.config"'],
  ['lines at the end of the config', 'cat ../theirs.config >> .git/config'],
  [
    "a worktree's own setting",
    'git config extensions.worktreeConfig true; git config --worktree core.hooksPath "$PWD/../theirs"',
  ],
])('hooks that are named by %s run beside the gate, in a new worktree too', (_, setting) => {
  const project = withTheirFolder(new Project());
  project.run(setting);
  expectBothToRun(project);
  project.run('git worktree add -q ../linked');
  project.cwd = project.path('../linked');
  expectBothToRun(project);
});

test('a worktree that had hooks of its own keeps them to itself, and is gated', () => {
  const project = withTheirFolder(new Project({ gated: false }));
  project.run(`git worktree add -q ../linked; git config extensions.worktreeConfig true
    git -C ../linked config --worktree core.hooksPath ${project.root}/theirs`);
  const configs = 'cat .git/config .git/worktrees/linked/config.worktree';
  const before = project.run(configs);
  project.install();
  project.land();
  expect(takeNotes(project)).toEqual([]);
  project.cwd = project.path('../linked');
  expectBothToRun(project);
  project.cwd = project.path('../repo');
  project.asPerson('review-gate uninstall');
  expect(project.run(configs)).toBe(before);
});

test('the worktree of a bare repository stays one, and stays gated after an include', () => {
  const project = withTheirFolder(new Project({ gated: false }));
  project.run('git clone -q --bare ../origin.git ../bare; git -C ../bare worktree add -q ../linked');
  project.cwd = project.path('../linked');
  const before = project.read('../bare/config');
  project.install();
  project.asPerson('review-gate uninstall');
  expect(project.read('../bare/config')).toBe(before);
  project.install();
  project.run(`git config include.path ${project.root}/theirs.config`);
  expectBothToRun(project);
});

test.each([
  ['a file that was missing', 'git config --global include.path "~/work"', 'cp ../theirs.config ~/work'],
  [
    'a file that another includes',
    'git config --global include.path a; git config -f ~/a include.path b; touch ~/b',
    'cat ../theirs.config >> ~/b',
  ],
  [
    'a file for one branch',
    'git config --global includeIf.onbranch:side.path ../theirs.config; git branch side',
    'git switch -q side',
  ],
])('hooks that are named later by %s are run', (_, setting, change) => {
  const project = withTheirFolder(new Project({ gated: false }));
  project.run(setting);
  project.install();
  project.land();
  project.run(change);
  project.land();
  expect(takeNotes(project)).toEqual(['pre-commit']);
});

describe.skipIf(hasConfigHooks)('a line that is appended to one of our hooks', () => {
  const folder = '"$(git rev-parse --git-path hooks)"';

  test.each([
    ['a forwarder', 'true', 'pre-commit'],
    ['a forwarder that the gate has no part in', 'true', 'prepare-commit-msg'],
    ['a plain file', 'touch .pre-commit-config.yaml', 'pre-commit'],
  ])('runs at once, can refuse, and outlasts init and uninstall, in %s', (_, preparation, hook) => {
    const project = new Project({ gated: false });
    project.run(preparation);
    project.install();
    project.run(`echo '${note(project, 'mine')}; test ! -e ../veto' >> ${folder}/${hook}`);
    project.land();
    project.install();
    project.land();
    expect(takeNotes(project)).toEqual(['mine', 'mine']);
    expectGated(project);
    project.asPerson('review-gate uninstall');
    expect(project.try('touch ../veto; git commit --allow-empty -m x').status).toBe(1);
  });

  test.each([
    ['.git/hooks', 'true'],
    ['../shared', 'git config --global core.hooksPath "$PWD/../shared"'],
  ])('runs after their hook in %s', (theirs, setting) => {
    const project = new Project({ gated: false });
    writeHook(project, `${theirs}/pre-commit`);
    project.run(setting);
    project.install();
    project.run(`echo '${note(project, 'mine')}' >> ${folder}/pre-commit`);
    project.land();
    expect(takeNotes(project)).toEqual(['pre-commit', 'mine']);
  });

  test('runs from the lookout', () => {
    const project = new Project();
    project.run(`echo '${note(project, '$1')}' >> .git/hooks/reference-transaction; git branch side`);
    expect(takeNotes(project)).toEqual(['prepared', 'committed']);
    expectGated(project);
  });

  test('is seen by a shell that counts whole seconds', () => {
    const project = new Project();
    project.run(`echo true >> ${folder}/pre-push`);
    const seconds = (file: string) => Number(project.run(`date -r ${file} +%s`));
    const stamp = seconds('.git/review-gate-hooks/wired-at');
    expect(seconds(`${folder}/pre-commit`)).toBeLessThan(stamp);
    expect(seconds(`${folder}/pre-push`)).toBeGreaterThan(stamp);
  });
});
