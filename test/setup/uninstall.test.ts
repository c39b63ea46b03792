import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { expectGated, takeNotes, writeHook } from './support.js';

test.each([
  ['any project', 'true'],
  ['a project that uses pre-commit', 'touch .pre-commit-config.yaml'],
  ['a project with a folder of hooks', 'git config core.hooksPath .git/hooks'],
])('uninstall leaves %s as it was, and keeps the records', (_, preparation) => {
  const project = new Project({ gated: false });
  writeHook(project, '.git/hooks/commit-msg');
  project.run(preparation);
  const setup = 'cat .git/config .git/info/exclude; ls -l .git/hooks; ls -A';
  const before = project.run(setup);
  project.run('review-gate init --agent claude');
  project.edit();
  project.review();

  expect(project.asPerson('.git/review-gate/bin/review-gate uninstall').status).toBe(0);
  expect(project.run(setup)).toBe(before);
  expect(project.run('ls -d .git/review-gate*')).toBe('.git/review-gate');
  expect(project.status().state).toBe('satisfied');
  project.edit();
  project.allows('git commit -am ungated');
  expect(takeNotes(project)).toEqual(['commit-msg']);
  expect(project.asPerson('review-gate uninstall').stdout).toContain(
    'The gate is not installed in this clone.',
  );
});

test('off silences the gate until on, and init does not change that', () => {
  const project = new Project();
  expect(project.asPerson('review-gate off').status).toBe(0);
  expect(project.transcript('review-gate init --agent none')).toMatchInlineSnapshot(`
    "exit 0
    stdout:
    Reviewer: scripted-reviewer, which is given the diffs. It can read tracked files too, unless .review-gate.json has "context": "diff".
    The gate is installed, and off. Switch it on: review-gate on"
  `);
  project.edit();
  project.allows('git commit -am unreviewed; git push');
  expect(project.run('review-gate on')).toBe('The gate is on.');
  expectGated(project);
});

test.each(['off', 'uninstall'])('%s needs a person', (command) => {
  const project = new Project();
  expect(project.transcript(`review-gate ${command}`)).toMatch(
    /^exit 2\nstderr:\nreview-gate: Only a person can/,
  );
  expect(project.asPerson(`CLAUDECODE=1 review-gate ${command}`).status).toBe(2);
  expectGated(project);
});

test('on does not pretend where nothing is installed', () => {
  expect(new Project({ gated: false }).transcript('review-gate on')).toMatchInlineSnapshot(`
    "exit 2
    stderr:
    review-gate: The gate is not installed in this clone.
    Install it: review-gate init"
  `);
});
