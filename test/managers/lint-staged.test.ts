import { expect, test } from 'vitest';
import { adopt, managers, projectWithManagers } from './support.js';

function projectWithFormatter(config = {}, formatter = 'tidy') {
  const project = projectWithManagers(config);
  project.program('tidy', 'sed -i "s/messy  */messy /" "$@"');
  const files = (preCommit: string) => ({
    ...managers.husky.files(preCommit, 'true'),
    '.lintstagedrc.json': JSON.stringify({ '*.js': formatter }),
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

test('prettier on a partly staged file costs one call, and its sweep none', () => {
  const project = projectWithFormatter(
    { format: ['prettier', '--write', '--log-level=silent'] },
    'prettier --write',
  );
  project.takePrompts();
  project.run(
    `sed -i "1s/.*/let   staged = f( 'x' )/" a.js; git add a.js; echo 'let   later' >> a.js; review-gate review --staged`,
  );
  project.allows('git commit -qm part 2>/dev/null');
  expect(project.run('git show HEAD:a.js | head -2; tail -1 a.js')).toBe(
    'let staged = f("x");\n2;\nlet   later',
  );
  expect(project.takePrompts()).toEqual([expect.stringContaining('\n-1;\n+let staged = f("x");\n 2;\n')]);
  project.run('git checkout -q a.js; prettier --write b.js; review-gate review');
  project.allows('git commit -qam sweep 2>/dev/null && git push -q 2>/dev/null');
  expect(project.takePrompts()).toEqual([]);
});
