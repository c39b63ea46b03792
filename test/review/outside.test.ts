import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

test("a script's token outlasts an unreadable answer, and is good once, in its own worktree", () => {
  const project = new Project({ config: { observe: { scripts: true } } });
  project.edit();
  project.run('git worktree add -q ../other');
  const post = `review-gate hook post-review ${project.run('review-gate hook pre-review')}`;
  const pass = '{"findings":[]}';
  const attempts = [
    project.try(post, 'LGTM'),
    project.try(`cd ../other; ${post}`, pass),
    project.try(post, pass),
    project.try(post, pass),
  ];
  expect(attempts.map(({ status }) => status)).toEqual([3, 2, 0, 2]);
  project.allows('git commit -am x');
});
