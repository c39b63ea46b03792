import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

test.each([
  ['a staged edit', 'git add -A && git commit -m x', 'review-gate review --staged'],
  ['commit -a', 'git commit -am x', 'review-gate review'],
  ['a named path', 'git commit -m x a.js', 'review-gate review a.js'],
  ['--no-verify', 'git commit -n -am x', 'review-gate review --commit <id>'],
  ['an alias', 'git -c alias.save=commit save -am x', 'review-gate review'],
  ['an amend', 'git commit -a --amend --no-edit', 'review-gate review'],
  [
    'plumbing',
    'git add -A && git update-ref HEAD $(git commit-tree -p HEAD -m x $(git write-tree))',
    'review-gate review --commit <id>',
  ],
  [
    'a stash that is made the branch',
    'git update-ref HEAD $(git stash create)',
    'review-gate review --commit <id>',
  ],
  [
    'another index',
    'cp .git/index ../other && (export GIT_INDEX_FILE=../other; git add -A; git commit -m x)',
    'GIT_INDEX_FILE=<root>/other review-gate review --staged',
  ],
  [
    'an edit that assume-unchanged hides',
    'git update-index --assume-unchanged a.js && git commit -m x a.js',
    'review-gate review --commit <id>',
  ],
  ['a part chosen with -p', 'echo y | git commit -p -m x', 'review-gate review'],
])('%s is refused, and the printed command is the way out', (_, command, next) => {
  const project = new Project();
  project.edit('a.js', 'unseen');
  expect(project.refusesUntilReviewed(command)).toBe(next);
  expect(project.takePrompts().join()).toContain('\n+unseen\n');
});

test.each([
  ['another edit', 'echo more >> a.js'],
  ['a change of indentation', 'sed -i "\\$s/^/  /" a.js'],
  ['a change of mode', 'chmod +x a.js'],
  ['a deletion', 'rm b.js'],
  ['a rename', 'mv b.js z.js'],
  ['a rename of code to Markdown', 'mv b.js b.md'],
  ['a new file', 'echo x > new.js'],
  ['a link that points elsewhere', 'ln -sfn b.js link'],
  ['an ignored file that is added by force', 'git add -f built.js'],
])('%s after the review is refused', (_, change) => {
  const project = new Project();
  project.run('ln -s a.js link; echo built.js >> .git/info/exclude; echo generated > built.js');
  project.edit();
  project.review();
  expect(project.takePrompts().join()).not.toContain('generated');
  project.run(change);
  project.refusesUntilReviewed('git add -A && git commit -m x');
});

test('what is staged is judged, whatever is on disk', () => {
  const project = new Project();
  project.run('echo unseen >> a.js && git add a.js && git show HEAD:a.js > a.js');
  project.edit('b.js');
  project.review();
  project.refusesUntilReviewed('git commit -m x');
});

test('a replace ref does not stand in for the commit', () => {
  const project = new Project();
  // This clears the commit that the replacement looks like.
  project.review();
  project.edit('a.js', 'unseen');
  project.run(`git add -A
    git commit-tree -p HEAD -m x $(git write-tree) > ../real
    git replace $(cat ../real) $(git commit-tree -p HEAD -m x HEAD^{tree})`);
  project.refuses('git update-ref HEAD $(cat ../real)');
});

test("a submodule's moved pointer is judged, even where .gitmodules hides it", () => {
  const project = new Project();
  project.run('git submodule -q add ../origin.git sub && git config -f .gitmodules submodule.sub.ignore all');
  project.review();
  project.run(
    'git add .gitmodules && git commit -qm submodule && git -C sub commit -q --allow-empty -m moved',
  );
  project.run('git update-index sub');
  project.refusesUntilReviewed('git commit --allow-empty -m pointer');
  expect(project.takePrompts().at(-1)).toContain('now: submodule at commit');
});

test('the first commit of a repository is judged', () => {
  const project = new Project({ gated: false });
  project.run('git init -q ../new && cp .review-gate.json ../new');
  project.cwd = project.path('../new');
  project.install();
  project.edit();
  project.refusesUntilReviewed('git add -A && git commit -m first');
});

test.each([
  ['SHA-256 ids', '--object-format=sha256', ''],
  ['a split index', '', 'git update-index --split-index && git config splitIndex.sharedIndexExpire now'],
  ['a sparse index', '', 'git sparse-checkout set --sparse-index lib && mkdir out && echo x > out/built.txt'],
  [
    'diff drivers that print nothing',
    '',
    'git config diff.external true && echo "* -diff" > .git/info/attributes',
  ],
  ['no file modes', '', 'git config core.fileMode false && chmod +x a.js'],
  ['no remote', '', 'git remote remove origin'],
])('it works with %s', (_, init, setUp) => {
  const project = new Project({ init });
  project.run(setUp);
  project.edit('a.js', 'unseen');
  project.refuses('git commit -n -am x');
  project.refusesUntilReviewed('git commit -am x');
  expect(project.takePrompts().join()).toContain('\n+unseen\n');
  project.allows('git status && git push ../origin.git HEAD');
});

test('a check leaves the index and the object store as they were, and keeps no untracked content', () => {
  const project = new Project();
  project.run('echo staged >> a.js && git add a.js && echo edited >> b.js && echo private > dump.sql');
  const traces = () =>
    project.run(
      'cat .git/index | wc -c; git ls-files --stage --debug; find .git/objects -type f | sort; ls $TMPDIR',
    );
  const before = traces();
  project.try('review-gate status; review-gate fingerprint');
  expect(project.exists('.git/review-gate/objects')).toBe(false);
  project.review();
  expect(traces()).toBe(before);
});
