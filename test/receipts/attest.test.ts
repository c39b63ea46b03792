import { expect, test } from 'vitest';
import { optedIn, Team } from './team.js';

test('it publishes the reviews of a branch that went up without a receipt', () => {
  const team = new Team();
  team.land();
  team.run('git push -q --no-verify');
  expect(team.uncovered()).toEqual(['unreviewed a.js']);
  team.takePrompts();
  expect(team.transcript('review-gate attest origin/main..')).toBe(
    'exit 0\nstdout:\nVerified 1 commit, with 1 receipt from alice@example.com.',
  );
  expect(team.takePrompts()).toEqual([]);
  expect(team.uncovered()).toEqual([]);
});

test('it vouches for nothing that this clone merely trusts, until the command that verify prints has it reviewed', () => {
  const team = new Team();
  team.edit('a.js', 'unread');
  team.smuggle();
  team.run('git push -q --no-verify; git commit -q --amend -m reworded; git push -qf');
  expect(team.try('review-gate attest origin/main..HEAD').status).toBe(1);
  team.allows(team.verify().next);
  expect(team.takePrompts().join()).toContain('+unread');
  expect(team.uncovered()).toEqual([]);
});

test("it reviews by the base's policy, and shows what the reviewer found", () => {
  const team = new Team();
  team.configure({ ...optedIn, exempt: ['a.js'] });
  team.commitApproved();
  team.run('echo FAULT >> a.js; git commit -qam exempt; git push -q');
  expect(team.transcript(team.verify().next)).toMatchSnapshot();
  expect(team.asPerson(team.verify().next).status).toBe(0);
  expect(team.uncovered()).toEqual([]);
});

test('only a person can use --approve', () => {
  const team = new Team();
  team.edit('signers', '# unread');
  team.smuggle();
  team.run('git push -q --no-verify');
  const { next } = team.verify();
  expect(team.try(next).status).toBe(2);
  expect(team.receipts()).toEqual([]);
  expect(team.asPerson(next).status).toBe(0);
  expect(team.uncovered()).toEqual([]);
});

test('the printed command fetches a head that only a pull ref holds', () => {
  const team = new Team();
  team.onServer('echo theirs >> a.js; git commit -qam theirs; git push -q origin HEAD:refs/pull/1/head');
  const { stdout } = team.try(
    team.inCi('git fetch -q origin pull/1/head:pr; review-gate verify --json main..pr'),
  );
  team.allows(JSON.parse(stdout).next);
});
