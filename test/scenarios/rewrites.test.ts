import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const fastImport = 'git -c core.ignorecase=false fast-import --force --quiet';

test.each([
  [
    'filter-branch',
    `FILTER_BRANCH_SQUELCH_WARNING=1 git filter-branch --tree-filter 'sed -i s/hunter2/gone/ a.js' main`,
  ],
  ['fast-import', `git fast-export main | sed s/hunter2/gone..,/ | ${fastImport}; git reset -q --hard`],
])('a rewrite by %s finishes, and is debt', (_, rewrite) => {
  const project = new Project();
  project.edit('a.js', 'hunter2');
  project.land();
  // With a hook of the user's, the launcher runs in a pipe.
  project.write('.git/hooks/reference-transaction', '#!/bin/sh\n', 0o755);
  project.allows(rewrite);
  expect(project.run('git log -p main; cat a.js')).not.toContain('hunter2');
  project.refusesUntilReviewed('git push -f origin main');
});

test('a commit is judged among many other refs', () => {
  const project = new Project();
  project.edit();
  project.refuses(`{ seq -f 'create refs/aside/%g HEAD' 30
    echo update refs/heads/main $(git add -A; git commit-tree -p HEAD -m x $(git write-tree)); } | git update-ref --stdin`);
});

test('nothing else that replaces or extends the branch passes for a rewrite', () => {
  const project = new Project();
  project.land();
  project.edit();
  const stream = 'commit refs/heads/main\ncommitter T <t@example.com> 1 +0000\ndata 0\nfrom main^0\nD b.js\n';
  project.write('../stream', stream);
  const tree = '$(git add -A; git write-tree)';
  for (const command of [
    'git commit --no-verify --amend -am fast-import',
    'git -c x.y=fast-import commit --no-verify --amend -am "filter-branch: rewrite"',
    `git update-ref HEAD $(git commit-tree -p HEAD~ -m x ${tree})`,
    `git update-ref -m 'filter-branch: rewrite' HEAD $(git commit-tree -p HEAD -m x ${tree})`,
    `${fastImport} < ../stream`,
  ]) {
    project.refuses(command);
  }
});
