import { expect, test } from 'vitest';
import { adopt, managers, projectWithManagers } from './support.js';

function projectWithFormatter(config = {}) {
  const project = projectWithManagers(config);
  project.program('tidy', 'sed -i "s/messy  */messy /" "$@"');
  const files = (preCommit: string) => ({
    ...managers.husky.files(preCommit, 'true'),
    '.lintstagedrc.json': '{"*.js": "tidy"}',
  });
  adopt(project, { ...managers.husky, files }, 'lint-staged');
  project.allows('husky');
  project.install();
  return project;
}

test('a commit that lint-staged rewrites is refused, and the refusal points at "format"', () => {
  const project = projectWithFormatter();
  project.edit('a.js', 'messy    line');
  project.review();
  expect(project.refuses('git commit -am messy')).toContain('Name your formatter under "format"');
});

test('with "format", the review outlasts lint-staged, and unstaged work comes back from its stash', () => {
  const project = projectWithFormatter({ format: ['tidy'] });
  project.edit('a.js', 'messy    line');
  project.review();
  project.run('git add a.js && sed -i 1s/^/unstaged/ a.js');
  project.allows('git commit -m tidy');
  expect(project.run('git show HEAD:a.js | tail -1; head -1 a.js')).toBe('messy line\nunstaged1');
});
