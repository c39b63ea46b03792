import { expect, test } from 'vitest';
import { Project } from '../../support/project.js';
import { packageRoot } from '../../support/sandbox.js';
import { expectGated, failures } from '../support.js';

const state = '.git/review-gate';

test.each([
  ['the state folder is deleted', `rm -r ${state}`],
  ['a file stands in its place', `rm -r ${state}; echo x > ${state}`],
  ['the program is deleted', `rm -r ${state}/dist`],
  ['the launchers are empty', `for file in ${state}/bin/*; do : > $file; done`],
  ['the launchers are garbled', `for file in ${state}/bin/*; do echo '((' > $file; done`],
  ['what they share is garbled', `echo '((' > ${state}/bin/common.sh`],
  ['they are not executable', `chmod -x ${state}/bin/*`],
])('when %s, only commits and pushes fail, and init mends it', (_, damage) => {
  const project = new Project();
  project.land();
  project.teammate('echo theirs >> b.js');
  project.run(damage);

  project.edit();
  for (const command of ['git commit -am x', 'git commit --no-verify -am x', 'git push origin HEAD:other']) {
    expect(project.refuses(command)).toMatch(/Run: review-gate init/);
  }
  project.allows(`git stash; git fetch; git pull --rebase; git gc -q; git switch -c side origin/main
    git reset --hard HEAD~; git merge origin/main; git switch main`);
  expect(failures(project)).not.toEqual([]);

  project.install();
  expect(failures(project)).toEqual([]);
  expectGated(project);
});

test('a lost program is mended by the package that installed it, while that is still there', () => {
  const project = new Project({ gated: false });
  const copy = `"${project.root}/npx's cache"`;
  project.run(`rm ../bin/review-gate; mkdir ${copy}; cp -r ${packageRoot}/{dist,hooks} ${copy}
    ${copy}/dist/cli.cjs init --yes --agent none; rm -r ${state}`);
  project.edit();
  const printed = () => /Run: (.*)/.exec(project.refuses('git commit -am x'))?.[1];
  project.allows(`${printed()} --yes --agent none`);
  project.refusesUntilReviewed('git commit -am x');

  project.edit();
  project.run(`rm -r ${copy} ${state}`);
  expect(printed()).toBe('npx --no-install review-gate init');
});

test('with the wiring folder deleted too, nothing is stranded and status says so', () => {
  const project = new Project();
  project.teammate('echo theirs >> b.js');
  project.run('rm -r .git/review-gate-hooks');
  project.allows('git pull; git switch -c side; git gc -q');
  expect(project.status().warnings).toEqual([expect.stringContaining('The gate is not live')]);
  project.install();
  expectGated(project);
});

test('the variable of the trial lets nothing through', () => {
  const project = new Project();
  project.edit();
  project.refuses('REVIEW_GATE_TRIAL=1 git commit --no-verify -am x');
});
