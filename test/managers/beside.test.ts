import { describe, expect, test } from 'vitest';
import {
  doctor,
  expectGated,
  expectPushGated,
  failures,
  hasConfigHooks,
  takeNotes,
} from '../setup/support.js';
import type { Project } from '../support/project.js';
import { adopt, managers, projectWithManagers } from './support.js';

function expectTheirsToRun(project: Project) {
  takeNotes(project);
  project.land();
  project.allows('git push -q origin HEAD');
  expect(takeNotes(project)).toEqual(['pre-commit', 'pre-push']);
}

function expectBothToWork(project: Project) {
  expectTheirsToRun(project);
  expectGated(project);
  expect(failures(project)).toEqual([]);
}

describe.each(Object.entries(managers))('%s', (name, manager) => {
  test('installed first, then again, and in a new worktree', () => {
    const project = projectWithManagers();
    adopt(project, manager);
    project.allows(manager.install);
    project.install();
    expectTheirsToRun(project);

    project.allows(manager.install);
    // lefthook has a test of its own for what happens before the next commit.
    if (name !== 'lefthook') expectGated(project);
    expectBothToWork(project);

    project.run('git worktree add -q ../linked');
    project.cwd = project.path('../linked');
    expectGated(project);
    // husky keeps its stubs in each worktree, untracked.
    if (name === 'husky') project.allows(manager.install);
    expectTheirsToRun(project);
  });

  test.skipIf(name === 'pre-commit' && !hasConfigHooks)('adopted after the gate', () => {
    const project = projectWithManagers();
    project.install();
    adopt(project, manager);
    project.allows(manager.install);
    expectBothToWork(project);
  });

  test('installed after the gate, its refusal stands, and its hooks outlast the gate', () => {
    const project = projectWithManagers();
    adopt(project, manager, 'test ! -e ../veto');
    project.install();
    project.allows(manager.install);
    project.edit();
    project.refuses('git commit -am unreviewed');
    project.review();
    project.write('../veto', '');
    expect(project.try('git commit -am vetoed').status).toBe(1);
    expect(project.asPerson('review-gate uninstall').status).toBe(0);
    expect(project.try('git commit -am vetoed').status).toBe(1);
    project.edit();
    project.allows('rm ../veto && git commit -am ungated');
  });
});

describe.skipIf(hasConfigHooks)('what git before 2.54 cannot do', () => {
  test('pre-commit, adopted later, installs once init has run again', () => {
    const project = projectWithManagers();
    project.install();
    adopt(project, managers['pre-commit']);
    expect(project.try(managers['pre-commit'].install).status).toBe(1);
    expect(doctor(project).notes).toEqual([
      '`pre-commit install` refuses to work with this wiring. First run: review-gate init',
    ]);
    project.install();
    project.allows(managers['pre-commit'].install);
    expectBothToWork(project);
  });

  test('pre-commit beside git-lfs installs as init says', () => {
    const project = projectWithManagers();
    adopt(project, managers['pre-commit']);
    project.allows('git lfs install');
    const [, command] = /Run it as: (.*)/.exec(project.run('review-gate init --yes --agent none')) ?? [];
    project.allows(`${command} -t pre-commit -t pre-push`);
    expectBothToWork(project);
  });

  test('lefthook displaces two hooks until the next ref moves, and status says so meanwhile', () => {
    const project = projectWithManagers();
    adopt(project, managers.lefthook);
    project.install();
    project.allows('lefthook install');
    expect(project.status().warnings).toEqual([
      expect.stringContaining('does not run its pre-commit, pre-push'),
    ]);
    expect(failures(project).map(({ fix }) => fix)).toEqual(['review-gate init', 'review-gate init']);
    project.edit();
    project.refuses('git commit -am unreviewed');
    project.run('git reset -q --hard');
    expect(project.status().warnings).toEqual([]);
    expect(doctor(project).notes).toEqual([
      expect.stringContaining('`lefthook install` leaves pushes ungated'),
    ]);
    expectGated(project);
  });

  test("a script in lefthook's config gates the push meanwhile", () => {
    const project = projectWithManagers();
    const files = () => ({
      'lefthook.yml': 'pre-push: {jobs: [{script: review-gate, runner: sh, use_stdin: true}]}',
      '.lefthook/pre-push/review-gate': 'review-gate hook pre-push "$@"',
    });
    adopt(project, { ...managers.lefthook, files });
    project.install();
    project.allows('lefthook install');
    expectPushGated(project);
    project.install();
    expectPushGated(project);
    expect(doctor(project).notes).toEqual([]);
  });
});
