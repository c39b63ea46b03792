import { expect, test } from 'vitest';
import { Team } from '../team.js';

test('a key that the default branch has removed signs for no branch, whatever the clone or a fork believes', () => {
  const team = new Team();
  team.land();
  team.run(`git push -q origin main:release topic; git clone -q --bare ${team.origin} ../fork.git`);
  const range = 'origin/release..origin/topic';
  expect(team.uncovered(range)).toEqual([]);
  team.advanceMain('sed -i /^alice/d signers');
  // This clone has not fetched the removal.
  for (const remotes of ['', `--remote ../fork.git --remote ${team.origin}`]) {
    const { state, rejected } = JSON.parse(team.try(`review-gate verify --json ${remotes} ${range}`).stdout);
    expect([state, rejected[0].fault]).toEqual([
      'unreviewed',
      'is signed by a key that the default branch does not list',
    ]);
  }
  team.run(`cd ${team.origin}; git branch -m main trunk; git symbolic-ref HEAD refs/heads/gone`);
  expect(team.try(`review-gate verify ${range}`).status).toBe(3);
});

test('a range may not lock everyone out, though a person approved it, but it may opt out', () => {
  const team = new Team();
  const after = (script: string) => {
    team.run(`git reset -q --hard main; ${script}`);
    team.commitApproved();
    team.run('git push -qf');
    return team.verify();
  };
  expect(after("echo '# nobody' > signers").fault).toContain('lists no key');
  const { state, fault, next } = after('git rm -q signers');
  expect([state, fault]).toEqual(['lockout', 'The signers file signers in this range is missing.']);
  team.allows(`${next}; [ -f signers ]`);
  expect(after("git rm -qf signers; echo '{}' > .review-gate.json").state).toBe('satisfied');
  team.onServer("echo '{' > .review-gate.json; git commit -qam broken; git push -qf origin HEAD:topic");
  expect(team.verify().fault).toContain('is not valid JSON');
});
