import { expect, test } from 'vitest';
import { Project } from './support/project.js';

const bundle = '.git/review-gate/dist/hooks-main.cjs';

function warmedUp() {
  const project = new Project();
  project.edit();
  project.refuses('git commit -am x');
  expect(project.exists(`${bundle}.cache`)).toBe(true);
  return project;
}

test('compiled code is not used once its source has changed, even to the same length', () => {
  const project = warmedUp();
  project.run(`sed -i 's/Get a review/Get a REVIEW/' ${bundle}`);
  expect(project.refuses('git commit -am x')).toContain('Get a REVIEW');
});

test('a cache that is cut short is made again', () => {
  const project = warmedUp();
  project.run(`head -c -1000 ${bundle}.cache > ../cut && cp ../cut ${bundle}.cache`);
  project.refusesUntilReviewed('git commit -am x');
});

test('the cache grows with each new kind of run', () => {
  const project = warmedUp();
  const first = project.read(`${bundle}.cache`).length;
  project.run('git push origin HEAD:refs/heads/other');
  expect(project.read(`${bundle}.cache`).length).toBeGreaterThan(first);
});

test('a bundle that runs nothing is not a pass', () => {
  const project = warmedUp();
  expect(project.try(`: > ${bundle}; git commit -am x`).status).not.toBe(0);
  expect(project.try('git commit -n -am x').status).not.toBe(0);
});
