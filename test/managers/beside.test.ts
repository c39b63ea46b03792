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
    expectPushGated(project);
    expectBothToWork(project);

    project.run('git worktree add -q ../linked');
    project.cwd = project.path('../linked');
    expectGated(project);
    // husky keeps its stubs in each worktree, untracked.
    if (name === 'husky' || name === 'lefthook') project.allows(manager.install);
    expectPushGated(project);
    expectTheirsToRun(project);
  });

  test.skipIf(name === 'pre-commit' && !hasConfigHooks)('adopted after the gate', () => {
    const project = projectWithManagers();
    project.install();
    adopt(project, manager);
    project.allows(manager.install);
    expectPushGated(project);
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

  test('lefthook displaces two hooks, and the next commit is refused and puts them back', () => {
    const project = projectWithManagers();
    adopt(project, managers.lefthook);
    project.install();
    project.allows('lefthook install');
    project.edit();
    project.refuses('git commit -am unreviewed');
    project.run('git reset -q --hard');
    expect(project.status().warnings).toEqual([]);
    expect(doctor(project).notes).toEqual([]);
    expect(project.run('git status --porcelain')).toBe('');
    expectGated(project);
  });

  test('the first push after `lefthook install` runs both, whatever the remote is called', () => {
    const project = projectWithManagers();
    adopt(project, managers.lefthook);
    project.install();
    project.land();
    project.run(`ln -s origin.git "../it's \\$HOME.git"; git remote set-url origin "../it's \\$HOME.git"`);
    takeNotes(project);
    project.allows('lefthook install; git push');
    expect(takeNotes(project)).toEqual(['pre-push']);
  });

  test.each([
    ['lefthook-local.yml', 'colors: false'],
    ['lefthook-local.yaml', '\ufeff# mine\r\n---\r\ncolors: false\r\n'],
    ['.lefthook-local.yml', '# nothing yet\n'],
  ])("the user's own %s gets the job, and is given back", (file, text) => {
    const project = projectWithManagers();
    adopt(project, managers.lefthook);
    project.write(file, text);
    project.install();
    project.allows('lefthook install');
    expectPushGated(project);
    project.asPerson('review-gate uninstall');
    expect(project.read(file).trimEnd()).toBe(text.trimEnd());
    expect(project.run('git status --porcelain --ignored')).toBe(`?? ${file}`);
  });

  test.each(['husky', 'lefthook'] as const)('a project with plain files adopts %s', (name) => {
    const project = projectWithManagers();
    adopt(project, managers['pre-commit']);
    project.install();
    adopt(project, managers[name]);
    project.allows(managers[name].install);
    expectPushGated(project);
    expectBothToWork(project);
  });

  test('what `pre-commit install -f` removes is back with the next commit', () => {
    const project = projectWithManagers();
    adopt(project, managers['pre-commit']);
    project.install();
    project.allows(`${managers['pre-commit'].install} -f`);
    project.edit();
    project.refuses('git commit -am unreviewed');
    project.run('git reset -q --hard');
    expectBothToWork(project);
  });

  test("where its local config has no room, a script in lefthook's config gates the push", () => {
    const project = projectWithManagers();
    const files = () => ({
      'lefthook.yml': 'pre-push: {jobs: [{script: review-gate, runner: sh, use_stdin: true}]}',
      '.lefthook/pre-push/review-gate': 'review-gate hook pre-push "$@"',
    });
    project.write('lefthook-local.toml', 'colors = false\n');
    adopt(project, managers.lefthook);
    project.install();
    expect(doctor(project).notes).toEqual([expect.stringContaining('leaves pushes ungated')]);
    adopt(project, { ...managers.lefthook, files });
    project.install();
    project.allows('lefthook install');
    expectPushGated(project);
    project.install();
    expectPushGated(project);
    expect(doctor(project).notes).toEqual([]);
  });
});
