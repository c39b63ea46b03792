import path from 'node:path';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';

// Each was written by the release that brought its format. Never regenerate one: it has to open as it is.
function opened(format: number) {
  const fixture = path.join(import.meta.dirname, `../fixtures/state-format-${format}`);
  const box = new Sandbox();
  box.run(
    `git init -q --initial-branch=none repo && cd repo && git fetch -q ${fixture}/repository.bundle '*:*' && git switch -q main`,
  );
  box.cwd = box.path('repo');
  box.run(`cp -r ${fixture}/state .git/review-gate`);
  return box;
}

function verdictsOn(box: Sandbox, branches: string[]) {
  return branches.map((branch) => {
    const { changes, findings } = JSON.parse(box.try(`review-gate status --json --commit ${branch}`).stdout);
    return `${branch}: ${[...changes.map((change) => `${change.path} ${change.state}`), ...findings.map(({ title }) => title)].join(', ')}`;
  });
}

test('a state folder of format 1 gives the verdicts that it gave then', () => {
  const box = opened(1);
  const verdicts = verdictsOn(box, ['upstream', 'reviewed', 'dismissed', 'faulty', 'unreviewed']);
  expect(verdicts).toMatchInlineSnapshot(`
    [
      "upstream: a.js covered",
      "reviewed: a.js covered, b.js covered, é.js covered",
      "dismissed: b.js covered",
      "faulty: a.js findings, Planted fault",
      "unreviewed: b.js unreviewed, notes.txt exempt",
    ]
  `);
  expect(JSON.parse(box.run('review-gate log --json')).map(({ kind }) => kind)).toEqual([
    'review',
    'dismiss',
    'review',
    'review',
  ]);
});

test('a state folder of format 2 gives the verdicts that it gave then', () => {
  const branches = ['replayed', 'bumped', 'dismissed', 'fixed', 'faulty', 'unreviewed'];
  expect(verdictsOn(opened(2), branches)).toEqual([
    'replayed: a.js covered, é.js covered',
    'bumped: package.json covered',
    'dismissed: b.js covered',
    'fixed: a.js covered',
    'faulty: a.js findings, Planted fault',
    'unreviewed: b.js unreviewed',
  ]);
});

test.each([1, 2])('a finding of format %i follows to the next edit of its file', (format) => {
  const box = opened(format);
  box.run('git switch -q faulty; git reset -q HEAD~; echo more >> a.js');
  expect(JSON.parse(box.try('review-gate status --json').stdout).findings).toMatchObject([
    { title: 'Planted fault' },
  ]);
});
