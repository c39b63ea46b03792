import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const everyday = `
  git fetch ../fork main:theirs && git pull --ff-only ../fork main
  git reset --hard HEAD~ && git branch -D theirs && git reset --hard ORIG_HEAD
  echo dirty >> a.js && git stash && git switch -c other && git stash pop && git checkout a.js
  git fetch --tags && git switch -c fix v1 && git switch main
  git fetch origin refs/pull/1/head:refs/pull/1/head && git fetch
  git switch -c merged origin/main && git merge --ff-only refs/pull/1/head
  git rebase main && git pack-refs --all && git gc && git branch -m renamed && git worktree add ../linked`;

test.each([
  ['all is well', 'true'],
  ['Node cannot start', 'echo /bin/false > .git/review-gate/node && rm ../bin/node'],
  ['the program is missing', 'rm -r .git/review-gate/dist'],
  [
    'the state is damaged',
    'for file in $(find .git/review-gate -name "*.json" -o -name epoch); do echo junk > $file; done',
  ],
  ['the state is gone', 'rm -r .git/review-gate'],
])('fetch, pull, reset, switch, stash, gc and rebase work when %s', (_, breakage) => {
  const project = new Project();
  project.run(`git clone -q ../origin.git ../fork && cd ../fork
    echo tagged >> b.js && git commit -qam tagged && git tag v1 && git push -q origin v1 && git reset -q --hard HEAD~
    echo proposed >> src/c.js && git commit -qam proposed && git push -q origin HEAD:refs/pull/1/head && git reset -q --hard HEAD~
    echo forked >> a.js && git commit -qam forked`);
  project.run(breakage);
  project.allows(everyday.replaceAll(' && ', '\n'));
  project.edit();
  expect(project.try('git commit -am unreviewed').status).not.toBe(0);
  expect(project.try('git push origin main').status).not.toBe(0);
});

test('a launcher finds Node when PATH lacks it', () => {
  const project = new Project();
  project.run('rm ../bin/node ../bin/review-gate');
  project.edit();
  expect(project.refusesUntilReviewed('git commit -am x')).toBe(
    '<root>/repo/.git/review-gate/bin/review-gate review',
  );
});

test.each([
  ['shallow', '--depth 1'],
  ['blobless', '--filter=blob:none'],
  ['treeless', '--filter=tree:0'],
])('a %s clone is gated with the remote out of reach', (_, option) => {
  const project = new Project({ gated: false });
  project.teammate('git switch -qc side; echo side >> a.js; git mv b.js y.js; echo side >> y.js');
  project.teammate('echo later >> a.js');
  project.run(
    `git -C ../origin.git config uploadpack.allowFilter true; git clone -q ${option} file://${project.root}/origin.git ../slim`,
  );
  project.cwd = project.path('../slim');
  project.install();
  project.run(`git config remote.origin.uploadpack "touch ${project.root}/fetched; false"`);
  project.run('sed -i 1s/.*/top/ a.js && git mv src/c.js z.js && echo mine >> z.js');
  expect(project.refuses('git commit -qam x')).toContain('3 changes are unreviewed');
  expect(project.exists('../fetched')).toBe(false);
  project.review();
  project.allows(
    'git commit -qam x && git commit -q --amend -m better && git push origin HEAD:refs/heads/mine',
  );
});

test('a reftable repository is gated', ({ skip }) => {
  const probe = new Project({ gated: false });
  skip(probe.try('git init -q --ref-format=reftable ../probe').status !== 0, 'this git has no reftable');
  const project = new Project({ init: '--ref-format=reftable' });
  project.edit();
  project.refusesUntilReviewed('git commit -n -am x');
  project.teammate('sed -i 1s/.*/top/ a.js');
  project.allows('git rebase origin/main && git push');
});
