import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

/** Moves the program's clock, and nothing else. */
function travel(project: Project, days: number) {
  project.write('../clock.cjs', `const { now } = Date; Date.now = () => now() + ${days} * 864e5;`);
  project.env.NODE_OPTIONS = `--require ${project.root}/clock.cjs`;
}

const reviewedFiles = (project: Project) =>
  JSON.parse(project.run('review-gate log --json'))
    .flatMap(({ files }) => files)
    .sort();

test('old records go, except those that unpushed commits, stashes and uncommitted work need', () => {
  const project = new Project();
  project.land('pushed.js');
  project.run('git push -q');
  project.run('echo x > abandoned.js && review-gate review && rm abandoned.js');
  project.land('a.js');
  project.teammate('git mv a.js renamed.js');
  project.run('git rebase -q origin/main && git switch -qc side');
  project.land('side.js');
  project.run('git switch -q main && echo x >> b.js && review-gate review && git stash -q');
  project.run('git worktree add -q ../other && cd ../other && echo x > elsewhere.js && review-gate review');

  expect(reviewedFiles(project)).toHaveLength(6);

  travel(project, 89);
  project.review();
  expect(reviewedFiles(project)).toHaveLength(6);
  travel(project, 100);
  project.review();
  expect(reviewedFiles(project)).toEqual(['a.js', 'b.js', 'elsewhere.js', 'side.js']);

  project.run('rm -r .git/review-gate/cache');
  project.allows(
    'git stash pop && git commit -am stashed && git -C ../other add -A && git -C ../other commit -m elsewhere && git push --all',
  );
});

test('the blobs and index entries of pruned records go with them', () => {
  const project = new Project();
  project.land();
  project.run('git push -q');
  travel(project, 100);
  project.review();
  expect(project.run('cd .git/review-gate; find records objects index -type f')).toBe('');
});
