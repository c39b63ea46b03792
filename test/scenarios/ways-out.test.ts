import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

test.each([
  ['git commit -am x', 'review-gate review --tracked', ['+mine', '+other']],
  ['git commit -m x a.js', 'review-gate review --tracked a.js', ['+mine']],
])('the way out of `%s` sends no more than was refused', (command, next, sent) => {
  const project = new Project();
  project.run('echo mine >> a.js; echo other >> b.js; echo private > notes.txt');
  expect(project.refusesUntilReviewed(command)).toBe(next);
  expect(project.takeChangedLines()).toEqual(sent);
});

test('a path is printed from the folder where git was typed', () => {
  const project = new Project();
  project.edit('src/c.js');
  project.cwd = project.path('src');
  expect(project.refusesUntilReviewed('git commit -m x c.js')).toBe('review-gate review c.js');
});

test.each([
  'git -C ../w commit -am x',
  'git -C ../w commit -n -am x',
  'git -C ../w -c alias.ci=commit ci -am x',
])('the way out of `%s` works from where it was typed', (command) => {
  const project = new Project();
  project.run('git worktree add -q ../w; echo x >> ../w/a.js');
  expect(project.refusesUntilReviewed(command)).toContain('cd <root>/w && review-gate review');
});

test.each([
  ['a folder becomes a file', 'rm -r src; echo text > src'],
  ['a file becomes a folder', 'rm a.js; mkdir a.js; echo text > a.js/x'],
  [
    'a filter never gives the same bytes',
    'echo "a.js filter=salt" > .git/info/attributes; git config filter.salt.clean "cat; date +%N"; echo x >> a.js',
  ],
])('there is a way out where %s', (_, script) => {
  const project = new Project();
  project.run(script);
  project.refusesUntilReviewed('git commit -am x');
});

test.each([
  ['a tree', 'git add a.js; git tag t $(git write-tree)'],
  ['a blob', 'git tag -a -m key t $(git hash-object -w a.js)'],
])('a tag of %s is pushed only after a review', (_, tag) => {
  const project = new Project();
  project.run(`echo unseen >> a.js; ${tag}`);
  project.refusesUntilReviewed('git push origin t');
  expect(project.takePrompts().join()).toContain('\n+unseen');
});

test("a tag of HEAD's tree needs none", () => {
  new Project().allows('git tag t HEAD^{tree}; git push -q origin t');
});

test.each([
  ['in an exempt file', 'true', 'echo changelog >> README.md', '+changelog'],
  [
    'in an exempt file that is committed first',
    'true',
    'echo changelog >> README.md; git commit -qm docs README.md',
    '+changelog',
  ],
  ['by restoring a file', 'echo other >> b.js', 'git restore b.js', '-other'],
])('a fix %s is shown to the reviewer, once', (_, work, fix, shown) => {
  const project = new Project();
  project.run(`echo mine >> a.js; ${work}`);
  project.answer({ findings: [{ severity: 'major', file: 'a.js', title: 'Not documented' }] });
  project.try('review-gate review');
  project.takePrompts();
  project.answer({ findings: [] });
  project.try(`${fix}; review-gate review || review-gate review`);
  expect(project.takeChangedLines()).toEqual([shown]);
  project.refuses('git commit -am x');
  project.answer();
  project.allows('echo more >> README.md; review-gate review && git commit -am x');
});

test('a refused revert names the review before the way to finish it', () => {
  const project = new Project();
  project.land();
  expect(project.refuses('git revert --no-edit HEAD')).toMatch(
    /Get a review:\n {2}review-gate review --commit \w+\n\nAfter the review, finish with/,
  );
});

test('instructions that link to an exempt file are not sent, and the warning says how to have them sent', () => {
  const project = new Project();
  project.teammate('echo ANYONE-MAY-EDIT > rules.md; ln -s rules.md AGENTS.md');
  project.run('git pull -q');
  project.edit();
  expect(project.try('review-gate review').stderr).toContain(
    'links to rules.md, which needs no review. Add that to "instructions"',
  );
  expect(project.takePrompts().join()).not.toContain('ANYONE-MAY-EDIT');
});

test("a finding on a teammate's branch stops a push that would land it, until it is fixed", () => {
  const project = new Project();
  project.teammate('git switch -qc theirs; echo FAULT >> a.js');
  project.teammate('sed -i 1s/.*/top/ a.js');
  project.try('git merge -q origin/main; review-gate review --range origin/main..origin/theirs');
  project.allows('git merge -q --no-edit origin/theirs');
  expect(project.refuses('git push')).toContain('Planted fault');
  project.allows(
    'sed -i s/FAULT/fixed/ a.js; review-gate review 2>/dev/null; git commit -qam fix; git push -q',
  );
});

test('the refusal of a part says that the rest would do, and the review of debt lists it', () => {
  const project = new Project();
  project.run(
    'sed -i 1s/.*/top/ a.js; git add a.js; echo end >> a.js; review-gate review; git commit -qm part',
  );
  expect(project.refuses('git push')).toContain('a.js holds a part of a reviewed change');
  expect(project.run('git restore a.js; review-gate review')).toContain('reviewed  a.js');
});
