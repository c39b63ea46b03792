import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const push = 'git push origin HEAD';

function diverged(theirs: string) {
  const project = new Project();
  project.land();
  project.teammate(theirs);
  project.takePrompts();
  return project;
}

test.each([
  ['a pull', 'git pull --no-rebase --no-edit'],
  ['a merge committed by hand', 'git merge --no-commit origin/main && git commit --no-edit'],
])('%s that is clean needs no review', (_, command) => {
  diverged('sed -i 1s/.*/top/ a.js; echo theirs >> b.js').allows(`${command} && ${push}`);
});

test('a clean octopus needs no review', () => {
  const project = diverged('git switch -qc one; echo x >> b.js');
  project.teammate('git switch -qc two; echo x >> src/c.js');
  project.allows(`git merge --no-edit origin/one origin/two && ${push}`);
});

test('a branch that merged main twice can be squashed onto main', () => {
  const project = new Project();
  project.run('git switch -qc topic');
  for (const line of [1, 5]) {
    project.land();
    project.teammate(`sed -i ${line}s/.*/theirs/ a.js`);
    project.run('git merge -q --no-edit origin/main');
  }
  project.land();
  project.teammate('sed -i 10s/.*/theirs/ a.js');
  project.allows(
    `git switch main && git pull --ff-only && git merge --squash topic && git commit -m topic && ${push}`,
  );
});

test('an extra edit inside a merge is refused', () => {
  const project = diverged('echo theirs >> b.js');
  project.run('git merge -q --no-commit origin/main && echo unseen >> src/c.js');
  project.refusesUntilReviewed('git commit -a --no-edit');
});

test('a merge that drops the other side is refused', () => {
  diverged('echo theirs >> b.js').refusesUntilReviewed(
    'git merge -s ours --no-edit origin/main',
    'git commit --no-edit',
  );
});

test('the reviewer sees how a conflict was resolved, and nothing else from upstream', () => {
  const project = diverged('echo theirs >> a.js; echo upstream >> b.js');
  project.try('git merge origin/main');
  project.run('(seq 20; echo resolved) > a.js');
  project.refuses('git commit -n -a --no-edit');
  project.review();
  expect(project.takePrompts()[0]?.replace(/^.*<diff \w+>\n|<\/diff.*$/gs, '')).toMatchInlineSnapshot(`
    "diff --git a/a.js b/a.js
    conflict: the diff starts from git's own merge, and shows how it was resolved
    @@ -1,26 +1,21 @@
     1
     2
     3
     4
     5
     6
     7
     8
     9
     10
     11
     12
     13
     14
     15
     16
     17
     18
     19
     20
    -<<<<<<< ours
    -edit1
    -||||||| base
    -=======
    -theirs
    ->>>>>>> theirs
    +resolved
    "
  `);
  project.allows(`git commit -a --no-edit && git commit --amend -m reworded && ${push}`);
});

test.each([
  ['taking our side', 'echo theirs >> a.js', 'git checkout --ours a.js'],
  ['keeping a file that they deleted', 'git rm -q a.js', 'true'],
])('%s is a decision to review', (_, theirs, resolve) => {
  const project = diverged(theirs);
  project.try('git merge origin/main');
  project.run(resolve);
  project.refusesUntilReviewed('git add -A && git commit --no-edit');
  project.allows(push);
});

test('a reviewed resolution stays reviewed when the branch is squashed onto a main that has moved on', () => {
  const project = diverged('echo theirs >> a.js');
  project.try('git merge origin/main');
  project.run(
    "sed -i '/^[<=>]/d' a.js && review-gate review && git commit -qa --no-edit && git branch topic",
  );
  project.teammate('sed -i 1s/.*/top/ a.js');
  project.allows(
    `git reset --hard origin/main && git merge --squash topic && git commit -m topic && ${push}`,
  );
});

test('a reviewed resolution does not vouch for a side that was only trusted', () => {
  const project = diverged('git switch -qc side; echo unseen >> a.js');
  project.try('git merge origin/side');
  project.run("sed -i '/^[<=>]/d' a.js && review-gate review && git commit -qa --no-edit");
  project.run('git push -q origin :side && git reset -q --soft HEAD~');
  project.refuses('git commit -m squashed');
});

test("rewording someone else's merge needs no review of its conflicts", () => {
  const project = new Project();
  project.teammate(`git switch -qc side; echo one >> a.js; git commit -qam one; git switch -q main; echo two >> a.js
    git commit -qam two; git merge side || true; echo both > a.js`);
  project.allows('git merge origin/main && git commit --amend -m better && git push -f');
});

test.each([
  ['untouched', 'echo theirs >> b.js'],
  ['edited', 'sed -i 1s/.*/top/ a.js'],
  ['renamed', 'git mv a.js z.js'],
])('debt goes through a merge in which its file was %s, and brings nothing from upstream', (_, theirs) => {
  const project = new Project();
  project.edit('a.js', 'unseen');
  project.smuggle();
  project.teammate(theirs);
  project.allows('git merge --no-edit origin/main');
  project.refusesUntilReviewed(push);
  expect(project.takeChangedLines()).toEqual(['+unseen']);
});

test('debt on the merged branch stops the push, and reviewing that branch settles it', () => {
  const project = new Project();
  project.run('git switch -qc side && echo unseen >> a.js');
  project.smuggle();
  project.run('git switch -q main');
  project.teammate('sed -i 1s/.*/top/ a.js');
  project.allows('git merge origin/main && git merge --no-edit side');
  project.refuses(push);
  project.review('--commit side');
  project.allows(push);
});

test('a conflict cannot hide the debt beside it', () => {
  const project = new Project();
  project.run('sed -i 1s/.*/unseen/ a.js && echo mine >> a.js');
  project.smuggle();
  project.teammate('echo theirs >> a.js');
  project.try('git merge origin/main');
  project.run("sed -i '/^[<=>]/d' a.js");
  project.review();
  expect(project.takePrompts().join()).toContain('\n+unseen\n');
  project.allows(`git commit -a --no-edit && ${push}`);
});

test.each([
  ['renamed', 'git mv notes.md notes.js'],
  ['made executable', 'chmod +x notes.md'],
])('an exempt edit to a file that the other side %s is shown in the merge', (_, makeCode) => {
  const project = new Project();
  project.run(`seq 30 > notes.md && git add -A && git commit -qm notes && git switch -qc side
    echo unseen >> notes.md && git commit -qam prose && git switch -q main
    ${makeCode} && review-gate review && git commit -qam code`);
  project.takePrompts();
  project.refusesUntilReviewed('git merge --no-edit side', 'git commit --no-edit');
  expect(project.takeChangedLines()).toEqual(['+unseen']);
  project.allows(push);
});
