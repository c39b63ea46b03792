import { expect, test } from 'vitest';
import { Project, printedCommand } from '../support/project.js';

const editTop = 'sed -i 1s/.*/top/ a.js';
const push = 'git push -f origin HEAD';

test.each([
  ['other files', 'echo theirs >> b.js'],
  ['the same file', editTop],
  ['a rename of the file', 'git mv a.js z.js'],
  ['a rename and an edit of the file', `${editTop}; git mv a.js src/z.js`],
  ['a change of its mode', 'chmod +x a.js'],
])('a clean rebase over %s needs no review', (_, theirs) => {
  const project = new Project();
  project.land();
  project.land();
  project.teammate(theirs);
  project.allows(`git rebase origin/main && ${push}`);
});

test.each([
  ['as it was', 'true'],
  ['with an edit', 'echo mine >> z.js'],
])('our rename of a file %s survives a rebase over an edit of it', (_, edit) => {
  const project = new Project();
  project.run(`git mv a.js z.js; ${edit}`);
  project.review();
  project.run('git commit -qam rename');
  project.teammate(editTop);
  project.allows(`git rebase origin/main && ${push}`);
});

test('reviewed work follows a rename upstream, whatever was noted of the bases before', () => {
  const project = new Project();
  const look = (file: string) =>
    project.run(`echo x >> ${file}; review-gate status || git checkout -q ${file}`);
  project.land('b.js');
  project.run('git push -q');
  project.teammate('git mv a.js z.js');
  project.run('git pull -q');
  look('b.js');
  look('z.js');
  expect(JSON.parse(project.read('.git/review-gate/cache/in-all-bases.json')).paths).toEqual(['b.js']);

  // The name b.js is free for a while, and then goes to the file that we have edited.
  project.teammate('git rm -q b.js');
  project.run('git pull -q; echo mine >> z.js; review-gate review; git stash -q');
  project.teammate('git mv z.js b.js');
  project.run('git pull -q; git stash pop -q');
  expect(project.status().changes).toMatchObject([{ path: 'b.js', state: 'covered' }]);
});

test('a rename whose halves were reviewed apart survives a merge of an edit, and a squash', () => {
  const project = new Project();
  project.run('cp a.js z.js && review-gate review && git add -A && git commit -qm copy');
  project.run('rm a.js && review-gate review && git commit -qam remove');
  project.teammate(editTop);
  project.allows(
    `git merge --no-edit origin/main && git reset --soft origin/main && git commit -m squashed && ${push}`,
  );
});

test('a long series on one file survives two rebases and a squash', () => {
  const project = new Project();
  for (let count = 0; count < 8; count += 1) project.land();
  for (const line of [1, 5]) {
    project.teammate(`sed -i ${line}s/.*/theirs/ a.js`);
    project.run('git rebase -q origin/main');
    expect(project.status().debt).toEqual([]);
  }
  project.allows(`git reset --soft origin/main && git commit -m squashed && ${push}`);
});

test('commits can be reordered, and one can be dropped', () => {
  const project = new Project();
  for (const line of [1, 10, 20]) {
    project.run(`sed -i ${line}s/.*/changed/ a.js && review-gate review && git commit -qam line${line}`);
  }
  project.allows(`GIT_SEQUENCE_EDITOR="sed -i -e 1d -e '2{h;d}' -e 3G" git rebase -i origin/main && ${push}`);
  expect(project.run('git log --format=%s')).toBe('line10\nline20\nfirst');
});

test('a rebase is still covered when upstream took part of the change', () => {
  const project = new Project();
  project.run(`${editTop}; echo mine >> a.js; review-gate review; git commit -qam both`);
  project.teammate(editTop);
  project.allows(`git rebase origin/main && ${push}`);
});

test('a reviewed edit can be amended into a rebased commit', () => {
  const project = new Project();
  project.land();
  project.teammate(editTop);
  project.run('git rebase -q origin/main');
  project.edit();
  project.review();
  project.allows(`git commit -a --amend --no-edit && ${push}`);
});

test('a rebase is still covered after git has thrown the old commits away', () => {
  const project = new Project();
  project.run('echo mine >> a.js && git add -A && review-gate review --staged && git commit -qm mine');
  project.teammate(editTop);
  project.allows(
    `git rebase origin/main && git reflog expire --expire=now --all && git gc --prune=now && ${push}`,
  );
});

test.each(['--merge', '--apply'])(
  'a conflict resolved in a %s rebase is debt, and never stops the rebase',
  (backend) => {
    const project = new Project();
    project.land();
    project.teammate('echo theirs >> a.js');
    project.try(`git rebase ${backend} origin/main`);
    project.allows('echo resolved > a.js && git add a.js && git rebase --continue');
    project.refusesUntilReviewed(push);
    expect(project.takePrompts().at(-1)).toContain('\n+resolved\n');
  },
);

test('the same lines added in another place are not a replay', () => {
  const project = new Project();
  project.run(
    'sed -i "3a guard()" a.js && review-gate review && git checkout -q a.js && sed -i "15a guard()" a.js',
  );
  project.refuses('git commit -am x');
});

test.each([
  ['rebasing their branch', 'git switch side && git rebase origin/main'],
  ['rewording their commit', 'git switch side && git commit --amend -m better'],
  ['picking their commit', 'git merge origin/main && git cherry-pick origin/side'],
  [
    'squashing their branch',
    'git merge origin/main && git merge --squash origin/side && git commit -m squashed',
  ],
])("%s needs no review of others' work", (_, command) => {
  const project = new Project();
  project.teammate('git switch -qc side; echo theirs >> a.js; git mv b.js y.js');
  project.teammate(`${editTop}; sed -i 1s/.*/top/ b.js`);
  project.allows(`${command} && ${push}`);
});

test("others' branch can be rebased over a rename", () => {
  const project = new Project();
  project.teammate('git switch -qc side; echo theirs >> a.js');
  project.teammate('git mv a.js z.js');
  project.allows(`git switch side && git rebase origin/main && ${push}`);
});

test('a pick stays covered once its branch is deleted upstream', () => {
  const project = new Project();
  project.teammate('git switch -qc side; echo theirs >> b.js');
  project.land();
  project.run('git cherry-pick origin/side && git -C ../origin.git branch -qD side && git fetch -qp');
  project.allows(`git reflog expire --expire=now --all && git gc --prune=now && ${push}`);
});

test.each([
  ['', () => {}],
  [
    ', even after we once picked it',
    (project: Project) =>
      project.run(
        'git switch -qc old && git commit -q --allow-empty -m x && git cherry-pick origin/main && git switch -q main',
      ),
  ],
])('a change that upstream took back is not trusted again%s', (_, earlier) => {
  const project = new Project();
  project.teammate('echo theirs >> a.js');
  earlier(project);
  project.teammate('git checkout -q HEAD~ -- a.js');
  project.run('git merge -q origin/main && echo theirs >> a.js');
  project.refuses('git commit -am again');
});

test.each([
  ['a pick of an unreviewed commit', 'git cherry-pick side', 'git cherry-pick --continue'],
  ['a mailed patch', 'git format-patch -1 --stdout side | git am', 'git am --continue'],
  ['a revert', 'git revert --no-edit HEAD', 'git commit --no-edit'],
])('%s is refused, and goes on after a review', (_, command, retry) => {
  const project = new Project();
  project.run('git switch -qc side && echo unseen >> b.js');
  project.smuggle();
  project.run('git switch -q main');
  project.land();
  const refusal = project.refuses(command);
  expect(refusal).toContain(`finish with \`${retry}\``);
  project.allows(`${printedCommand(refusal)} && ${retry}`);
});
