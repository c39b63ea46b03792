import { expect, test } from 'vitest';
import { Team } from './team.js';

const hook = '#!/bin/sh\nexec review-gate hook pre-receive\n';

function guarded() {
  const team = new Team();
  team.write(`${team.origin}/hooks/pre-receive`, hook, 0o755);
  return team;
}

test('the server takes reviewed work from two clones, through a merge, a forced push and a tag', () => {
  const team = guarded();
  team.land();
  team.run('git push -q');
  team.as('bob').commit("sed -i '1s/$/ bob/' a.js");
  team.allows('git push -q');
  team.as('alice').allows('git pull -q --no-rebase origin main; git push -q');
  team.allows(
    'git rebase -q origin/main; git push -qf; git tag -am v1 v1; git push -q origin HEAD:main v1 :topic',
  );
  expect(team.exists(`${team.origin}/review-gate`)).toBe(false);
});

test('it refuses what no receipt covers, under any ref, until the printed command has run', () => {
  const team = guarded();
  team.edit();
  team.smuggle();
  for (const ref of ['main', 'refs/tags/v1', 'refs/elsewhere/x'])
    team.refuses(`git push --no-verify origin HEAD:${ref}`);
  const refusal = team.refuses('git push -q --no-verify').replace(/ +$/gm, '');
  expect(team.mask(refusal)).toMatchSnapshot();
  team.allows(`${/review-gate attest.*/.exec(refusal)}; git push -q --no-verify`);
});

test('a branch that was there before the hook, or a ref that is not judged, is no way into main', () => {
  const team = new Team();
  team.edit();
  team.smuggle();
  team.run('git push -q --no-verify');
  team.write(`${team.origin}/hooks/pre-receive`, hook, 0o755);
  team.land('b.js');
  team.allows(
    'git push -q; git push -q origin HEAD:refs/notes/parked; git push -q origin HEAD:refs/tags/old',
  );
  team.refuses('git push origin HEAD:main');
});

test('the default branch rules a branch that has opted out, and cannot be rewound to before it opted in', () => {
  const team = guarded();
  team.configure({});
  team.commitApproved();
  team.run('git push -q');
  team.edit();
  team.smuggle();
  team.refuses('git push --no-verify');
  expect(team.refuses('git push -f origin main~:main')).toContain('is never rewound');
});

test('the default branch cannot be rewound to a checkpoint that nobody reviewed', () => {
  const team = guarded();
  team.onServer('echo sly >> a.js; git commit -qam WIP; git revert --no-edit HEAD; git push -q');
  expect(team.refuses('git fetch -q; git push -f origin origin/main~:main')).toContain('is never rewound');
});

test('the default branch takes no commit that would lock everyone out', () => {
  const team = guarded();
  team.run('git rm -q signers');
  team.commitApproved();
  expect(team.refuses('git push origin HEAD:main')).toContain('signers in the pushed commit is missing');
  team.allows('git reset -q --hard main');
  team.land();
  team.allows('git push origin HEAD:main');
});

test('a tag of a tree or a blob goes up only if the default branch holds it', () => {
  const team = guarded();
  team.run('echo unread >> a.js; git add a.js; git tag tree $(git write-tree); git tag -am blob blob :a.js');
  for (const tag of ['tree', 'blob']) team.refuses(`git push --no-verify origin ${tag}`);
  team.allows('git tag -am key key main:src/c.js; git tag src main:src; git push --no-verify origin key src');
});

test('a push cannot delete or replace a receipt', () => {
  const team = guarded();
  team.land();
  team.run('git push -q');
  const [receipt] = team.receipts();
  for (const refspec of [`:${receipt}`, `+HEAD:${receipt}`]) team.refuses(`git push origin ${refspec}`);
  expect(team.uncovered()).toEqual([]);
});

test('a new server takes the commit that opts in, and then receipts that arrive with their work', () => {
  const team = new Team();
  team.land();
  team.run('git push -q; git init -q --bare ../new.git');
  team.write('../new.git/hooks/pre-receive', hook, 0o755);
  team.cwd = team.origin;
  team.allows('git push -q ../new.git main~:refs/heads/main; git push -q ../new.git main');
  team.refuses('git push ../new.git topic');
  team.allows('git push -q --mirror ../new.git');
});

test('a server whose HEAD names no branch refuses, with the remedy', () => {
  const team = guarded();
  team.run(`git -C ${team.origin} symbolic-ref HEAD refs/heads/master`);
  team.edit();
  team.smuggle();
  expect(team.refuses('git push --no-verify origin HEAD:main')).toContain('git symbolic-ref HEAD');
});
