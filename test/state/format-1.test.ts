import path from 'node:path';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';

// Written by the first release. Never regenerate it: every later version has to open it as it is.
const fixture = path.join(import.meta.dirname, '../fixtures/state-format-1');

function opened() {
  const box = new Sandbox();
  box.run(
    `git init -q --initial-branch=none repo && cd repo && git fetch -q ${fixture}/repository.bundle '*:*' && git switch -q main`,
  );
  box.cwd = box.path('repo');
  box.run(`cp -r ${fixture}/state .git/review-gate`);
  return box;
}

test('a state folder of format 1 gives the verdicts that it gave then', () => {
  const box = opened();
  const verdicts = ['upstream', 'reviewed', 'dismissed', 'faulty', 'unreviewed'].map((branch) => {
    const { changes, findings } = JSON.parse(box.try(`review-gate status --json --commit ${branch}`).stdout);
    return `${branch}: ${[...changes.map((change) => `${change.path} ${change.state}`), ...findings.map(({ title }) => title)].join(', ')}`;
  });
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

test('a finding of format 1 follows to the next edit of its file', () => {
  const box = opened();
  box.run('git switch -q faulty; git reset -q HEAD~; echo more >> a.js');
  expect(JSON.parse(box.try('review-gate status --json').stdout).findings).toMatchObject([
    { title: 'Planted fault' },
  ]);
});
