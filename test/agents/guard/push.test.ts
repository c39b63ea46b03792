import { expect, test } from 'vitest';
import { printedCommand } from '../../support/project.js';
import { Guarded } from './support.js';

/** On a clean `main`, with debt on the branch `side` and under the tag `v1`. */
function withDebtAside() {
  const project = new Guarded();
  project.run('git switch -qc side');
  project.edit();
  project.smuggle();
  project.run('git tag -am v1 v1; git switch -q main');
  return project;
}

test('a push is judged by what its refspecs name', async () => {
  const project = withDebtAside();
  const refused = [
    'origin side',
    'origin +side:main',
    '--all',
    '--tags',
    'origin tag v1',
    "origin 'refs/heads/*'",
    '--mirror origin',
  ];
  for (const args of refused) await project.agrees('refused', `git push ${args}`);
  const passing = ['', '-u origin HEAD', 'origin side~1:refs/heads/x', 'origin :x', 'origin :'];
  for (const args of passing) await project.agrees('passes', `git push ${args}`);
  await project.answers('silent', ['git push -n origin side']);
  const denial = await project.ask('git push origin side');
  expect(project.mask(denial)).toMatchInlineSnapshot(`
    "review-gate: push of side refused: 1 change is unreviewed.

      unreviewed  a.js

    Get a review:
      review-gate review --commit <id>"
  `);
  project.run(printedCommand(denial));
  await project.agrees('passes', 'git push origin side');
});

test("a bare push follows git's settings", async () => {
  const project = withDebtAside();
  project.run('git config remote.origin.push refs/heads/side');
  await project.agrees('refused', 'git push');
  project.run(
    'git config --unset remote.origin.push; git push -q origin main:side; git config push.default matching',
  );
  await project.agrees('refused', 'git push');
  project.run('git config push.default current');
  await project.agrees('passes', 'git push');
  project.run('git switch -q side');
  await project.agrees('refused', 'git push');
});

test('what the remote may hold already is left to the hook', async () => {
  const project = withDebtAside();
  project.run('git push -q --no-verify ../origin.git side v1');
  await project.agrees('passes', 'git push ../origin.git side');
  project.run('git branch -qD side');
  await project.agrees('passes', 'git push --tags');
});
