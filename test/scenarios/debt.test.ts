import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const push = 'git push origin HEAD';

function indebted(config = {}) {
  const project = new Project({ config });
  project.edit('a.js', 'unseen');
  project.smuggle();
  return project;
}

test('debt does not stop later commits, but it stops the push', () => {
  const project = indebted();
  project.edit('README.md');
  project.allows('git commit -am docs');
  expect(project.transcript('review-gate status')).toMatchInlineSnapshot(`
    "exit 1
    stdout:
    1 change is unreviewed.

      unreviewed  a.js (debt)

    Debt is committed work that no review covers as it stands. It stops the push.

    Get a review:
      review-gate review"
  `);
  expect(project.mask(project.refuses(push))).toMatchInlineSnapshot(`
    "review-gate: push of main refused: 1 change is unreviewed.

      unreviewed  a.js (debt)

    Get a review:
      review-gate review --commit <id>
    error: failed to push some refs to '<root>/origin.git'"
  `);
  project.refusesUntilReviewed(push);
});

test.each([
  ['a tag', 'git tag v1 && git reset -q --hard HEAD~', 'git push origin v1'],
  ['an annotated tag', 'git tag -m v1 v1', 'git push --tags'],
  ['another branch', 'git branch side && git reset -q --hard HEAD~', 'git push --all'],
  ['a bare commit id', 'git switch -q --detach', 'git push origin HEAD:refs/heads/side'],
  ['a branch with a dirty worktree', 'echo more >> a.js', push],
  ['a branch after init has run again', 'review-gate init --yes --agent none', push],
  ['a branch after the cache is deleted', 'review-gate status || rm -r .git/review-gate/cache', push],
])('debt stops the push of %s', (_, setUp, command) => {
  const project = indebted();
  project.run(setUp);
  project.refusesUntilReviewed(command);
});

test('a commit on a detached HEAD that skips pre-commit is debt', () => {
  const project = new Project();
  project.allows('git switch --detach && echo unseen >> a.js && git commit -n -am x && git switch -c side');
  project.refusesUntilReviewed(push);
});

test('debt is judged net, so taking it back settles it', () => {
  indebted().allows(`git checkout HEAD~ -- a.js && git commit -m undo && ${push}`);
});

test('one review covers debt and the work on top of it, in whichever order they then go', () => {
  const project = indebted();
  project.edit();
  project.review();
  expect(project.takePrompts().join()).toContain('\n+unseen\n');
  project.refusesUntilReviewed(push);
  project.allows(`git commit -am more && ${push}`);
});

test('a finding on a commit that was covered makes it debt again', () => {
  const project = new Project({ config: { observe: { scripts: true } } });
  project.edit();
  project.review();
  project.run(
    'git commit -qam x && review-gate status && git switch -qc again HEAD~ && git checkout main -- a.js',
  );
  const answer = JSON.stringify({
    findings: [{ severity: 'major', file: 'a.js', title: 'Late', detail: '' }],
  });
  project.try('review-gate hook post-review "$(review-gate hook pre-review)"', answer);
  project.refuses('git commit -m cleared-before');
  project.refuses('git push origin main');
});

test('commits from before init are trusted', () => {
  const project = new Project({ gated: false });
  project.run('echo old >> a.js && git commit -qam old');
  project.install();
  project.land('b.js');
  project.allows(push);
});

test('deleting a remote branch and pushing notes need no review', () => {
  indebted().allows(
    'git push origin origin/main:refs/heads/side && git push origin :side && git notes add -m x && git push origin refs/notes/commits',
  );
});

test('WIP is no password by default', () => {
  const project = new Project();
  project.edit();
  project.refuses('git commit -am WIP');
});

test('checkpoints go in as debt, and are reviewed together', () => {
  const project = new Project({ config: { checkpoints: 'wip' } });
  for (const subject of ['WIP: one', 'wip', '[WIP] three']) {
    project.edit();
    project.refuses('git commit -am "Wipe the cache"');
    project.allows(`git commit -am "${subject}"`);
  }
  project.refuses('git commit --amend -m finished');
  project.refusesUntilReviewed(push);
  expect(project.takePrompts()).toHaveLength(1);
  project.allows('git reset --soft HEAD~3 && git commit -m finished');
});

test('with checkpoints "all", only the push is gated', () => {
  const project = new Project({ config: { checkpoints: 'all' } });
  project.edit();
  project.allows('git commit -am anything');
  project.refusesUntilReviewed(push);
});
