import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { findProgram } from '../support/sandbox.js';

test('npm version makes its commit and its tag, with no call', () => {
  const project = new Project();
  project.program('npm', `exec ${findProgram('npm')} --offline --no-update-notifier "$@"`);
  project.teammate('npm init -y; npm install');
  project.allows('git pull -q && npm version minor && git push -q --follow-tags');
  expect(project.run('git -C ../origin.git grep -c 1.1.0 v1.1.0')).toBe(
    'v1.1.0:package-lock.json:2\nv1.1.0:package.json:1',
  );
  expect(project.takePrompts()).toEqual([]);
});
