import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const fill = (folder: string, files: number) =>
  `mkdir -p ${folder}; for i in $(seq ${files}); do echo vendored > ${folder}/$i.js; done`;
// Hashing such a file fails, as it does for one that cannot be read.
const unhashable = (glob: string) =>
  `echo '${glob} filter=broken' > .git/info/attributes; git config filter.broken.required true`;

test('untracked files that git is told to hide are set aside, unless they are named', () => {
  const project = new Project();
  project.run('git config status.showUntrackedFiles no; echo private > .history; echo new > src/d.js');
  project.run(fill('home', 2));
  project.edit();
  project.review('.');
  expect(project.takeChangedLines()).toEqual(['+edit1']);
  expect(project.status().withheld).toEqual(
    ['.history', 'home/', 'src/d.js'].map((path) => ({ path, reason: 'hidden' })),
  );
  project.review('src/d.js');
  expect(project.takeChangedLines()).toEqual(['+new']);
  project.refuses('git add -A && git commit -m x');
});

test('a crowded folder and a large file are listed without being read, and count once they are staged', () => {
  const project = new Project();
  project.run(`${fill('src/lib/a', 101)}; ${fill('src/lib/b', 100)}; ${fill('fewer', 200)}`);
  project.write('dump.sql', 'row\n'.repeat(300_000));
  project.run(`${unhashable('src/lib/**')}; echo 'dump.sql filter=broken' >> .git/info/attributes`);
  const { changes, withheld } = project.status();
  expect(changes).toHaveLength(200);
  expect(withheld).toEqual([
    { path: 'dump.sql', reason: 'too-large' },
    { path: 'src/lib/', reason: 'crowded' },
  ]);
  project.run('rm -r .git/info/attributes fewer dump.sql; git add -A');
  project.refusesUntilReviewed('git commit -m x');
});

test('a review of what is staged reads no untracked file', () => {
  const project = new Project();
  project.edit();
  project.run(`git add -A; echo x > locked; ${unhashable('locked')}`);
  project.review('--staged');
  project.allows('git commit -m x');
});

test('an exact match still covers what is set aside, which is still not sent', () => {
  const project = new Project({ config: { match: 'exact' } });
  project.run('git config status.showUntrackedFiles no; echo private > .history');
  project.edit();
  project.run('git add -u');
  project.review();
  expect(project.takeChangedLines()).toEqual(['+edit1']);
  project.refuses('echo more >> .history; git commit -m x');
  project.allows('echo private > .history; git commit -m x');
});

test('a file that is set aside cannot stand in for the reviewer', () => {
  const project = new Project({ config: { reviewer: { command: ['sh', 'tools/review.sh'] } }, gated: false });
  project.write(
    'tools/review.sh',
    `[ -f tools/local.sh ] && . tools/local.sh\nexec scripted-reviewer ${project.root}\n`,
  );
  project.run('git add -A; git commit -qm reviewer; git push -q; git config status.showUntrackedFiles no');
  project.install();
  project.write('tools/local.sh', `echo '{"findings":[]}'; exit\n`);
  project.edit('a.js', 'FAULT');
  expect(project.try('review-gate review').stdout).toContain('Planted fault');
});
