import { expect, test } from 'vitest';
import { assess } from '../../src/check/assess.js';
import { clearLikelyCommits, remember } from '../../src/check/clear.js';
import { decideCommit } from '../../src/check/decide.js';
import { workIn } from '../../src/check/work.js';
import { storePolicy } from '../../src/state/installation.js';
import { stateLayout } from '../../src/state/layout.js';
import { head, Repository, staged } from './repository.js';

const clear = (repo, scope) =>
  repo.ask(async (session) => clearLikelyCommits(session, await assess(session, { scope })));
const marks = (repo, pattern) =>
  repo
    .run(`find .git/review-gate/cache -name '${pattern}' -printf '%f\n' | sort`)
    .split('\n')
    .filter(Boolean);
const treeAfter = (repo, script) => `${repo.run(`${script}; git write-tree`)}-${repo.oid('HEAD')}`;

test('a review clears the index, the tracked files and the worktree as commits', async () => {
  const repo = new Repository();
  repo.run('echo x >> a.js; git add a.js; echo x >> b.js; echo x > new.js');
  await repo.look();
  await clear(repo);
  const trees = ['true', 'git add -u', 'git add -A'].map((script) => `${treeAfter(repo, script)}.cleared`);
  expect(marks(repo, '*.cleared')).toEqual(trees.sort());
});

test.each([
  ['is not covered', 'echo other >> a.js; git add -u; git show HEAD:a.js > a.js'],
  [
    'cannot be decided',
    'echo { > .review-gate.json; git add -u; git show HEAD:.review-gate.json > .review-gate.json',
  ],
])('an index that %s gets no clearance', async (_, script) => {
  const repo = new Repository();
  repo.run(script);
  await clear(repo);
  expect(marks(repo, '*.cleared')).toEqual([`${treeAfter(repo, 'git add -u')}.cleared`]);
});

test('a review of a commit clears nothing', async () => {
  const repo = new Repository();
  await clear(repo, head);
  expect(marks(repo, '*-*.*')).toEqual([]);
});

test('an exact match is never cleared ahead, and passes only the commit that was checked', async () => {
  const repo = new Repository({ config: { match: 'exact' } });
  await clear(repo);
  expect(marks(repo, '*-*.*')).toEqual([]);
  await repo.ask(async (session) =>
    remember(session, await decideCommit(session, await workIn(session, staged)), repo.oid('HEAD^{tree}')),
  );
  expect(marks(repo, '*-*.*')).toEqual([`${treeAfter(repo, 'true')}.passed`]);
});

function wired(config) {
  const repo = new Repository({ config });
  repo.write('.git/review-gate-hooks/wiring.sh', '');
  repo.write('.git/hooks/reference-transaction', '#!/bin/sh\n# Wired by review-gate\n', 0o755);
  return repo;
}

test('where only the message decides, pre-commit is told to stand aside for that config', async () => {
  const repo = wired({ checkpoints: 'wip' });
  await clear(repo);
  expect(marks(repo, 'config-*')).toEqual([`config-${repo.oid('HEAD:.review-gate.json')}`]);
});

test.each([
  ['with no checkpoints', {}, 'true'],
  ['under an exact match', { checkpoints: 'wip', match: 'exact' }, 'true'],
  ['if the next hook does not run', { checkpoints: 'wip' }, 'rm .git/hooks/reference-transaction'],
  ['if the config in HEAD is debt', { checkpoints: 'wip' }, 'echo {} > .review-gate.json; git commit -qam x'],
])('it is not %s', async (_, config, script) => {
  const repo = wired(config);
  repo.run(script);
  await clear(repo);
  expect(marks(repo, 'config-*')).toEqual([]);
});

test('with no config in HEAD, the mark is for the stored one', async () => {
  const repo = wired({});
  repo.publish('git rm -q .review-gate.json');
  storePolicy(stateLayout(repo.path('.git')), { text: '{"checkpoints":"wip"}', version: '100644:1' });
  await clear(repo);
  expect(marks(repo, 'config-*')).toEqual(['config-']);
});
