import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { findProgram } from '../support/sandbox.js';

test('16 worktrees review and commit at once, with findings voiding the cache all the while', () => {
  const project = new Project();
  project.run('for n in $(seq 16); do git worktree add -q -b w$n ../w$n; done');
  const output = project.run(`
    work() {
      cd ../w$1
      echo FAULT >> a.js; echo "w$1" >> a.js
      ! review-gate review && ! git commit -am faulty || return
      sed -i /FAULT/d a.js
      review-gate review && git commit -am fixed && git push origin HEAD
    }
    for n in $(seq 16); do (work $n >../log$n 2>&1 && echo ok || cat ../log$n) & done; wait`);
  expect(output).toBe(Array(16).fill('ok').join('\n'));
  expect(JSON.parse(project.run('review-gate log --json -n 100'))).toHaveLength(32);
  expect(project.run('ls $TMPDIR; find .git/review-gate -name "*.draft"')).toBe('');
});

test('after kill -9 at random moments, the next review and commit work', () => {
  const project = new Project();
  for (const milliseconds of fc.sample(fc.integer({ min: 40, max: 400 }), { seed: 1, numRuns: 10 })) {
    project.edit();
    project.try(`review-gate review & sleep ${milliseconds / 1000}; kill -9 $!; wait`);
    project.refuses('echo unseen >> b.js; git commit -am x');
    project.allows('git checkout b.js && review-gate review && git commit -am x');
  }
  project.allows('git push');
  expect(project.run('review-gate status >/dev/null; ls $TMPDIR')).toBe('');
});

test('on a full disk a review fails with the cause, and works once there is room', ({ skip }) => {
  const project = new Project();
  const inOwnMounts = (script: string) => project.try(`${findProgram('unshare')} -rm bash -ec '${script}'`);
  const mount = `${findProgram('mount')} -t tmpfs -o size=64k none .git/review-gate/records`;
  project.run('mkdir -p .git/review-gate/records');
  skip(inOwnMounts(mount).status !== 0, 'this user cannot mount a small disk');
  project.edit();
  const { stdout } = inOwnMounts(`${mount}; full=.git/review-gate/records/filler.draft
    yes > $full || true
    review-gate review 2>&1 || echo "review: $?"
    git commit -qam x || echo "commit: $?"
    rm $full; review-gate review > /dev/null; git commit -qam x; echo committed`);
  expect(project.mask(stdout)).toMatchInlineSnapshot(`
    "review-gate: unavailable: The gate's state cannot be written: <root>/repo/.git/review-gate/records (ENOSPC).
    Check that the disk has room, and that the folders on that path are yours to write. From a sandbox, use the MCP server.
    review: 3
    commit: 1
    committed"
  `);
});
