import { describe, expect, test } from 'vitest';
import { printedCommand } from '../support/project.js';
import { optedIn, Team } from './team.js';

const twoPeople = { rules: [{ paths: ['a.js', 'src'], approvals: 2 }] };
const range = 'origin/main..origin/topic';

function approves(team: Team, name) {
  team.as(name).run('git fetch -q');
  return team.asPerson(`review-gate attest ${range} --approve`).stdout;
}

function proposed(config: object, script = 'echo work >> a.js') {
  const team = new Team({ config });
  team.commit(script);
  team.run('git push -q');
  return team;
}

/** Changes main as an administrator would. */
function administer(team: Team, script: string) {
  team.advanceMain(script);
  team.run('git fetch -q');
}

describe('approvals', () => {
  test('are of this very change, by different people, and outlast a rebase and a squash', () => {
    const team = proposed(twoPeople, 'echo work >> a.js; echo other >> b.js');
    team.commit('echo more >> a.js');
    team.run('git push -q');
    const screen = approves(team, 'alice');
    expect(screen).toMatch(/\+work[\s\S]*\+more/);
    expect(screen).toContain('needs 1 more approval, after alice@example.com');
    expect(team.try(team.inCi(`review-gate verify --github ${range}`)).stdout).toContain(
      '::error file=a.js,title=review-gate::This change needs 1 more approval',
    );
    expect(approves(team, 'bob')).not.toContain('+other');
    expect(team.uncovered()).toEqual([]);

    team.advanceMain();
    expect(team.uncovered()).toEqual([]);
    team.onServer(
      'git merge -q --squash origin/topic; git commit -qm squashed; git push -qf origin HEAD:topic',
    );
    expect(team.uncovered()).toEqual([]);

    team.as('alice').run('git fetch -q; git reset -q --hard origin/topic');
    team.commit('echo later >> a.js');
    team.run('git push -q');
    expect(team.uncovered()).toEqual(['needs-approval a.js']);
  });

  test('are not given by reading only what followed a review', () => {
    const team = new Team({ config: { rules: [{ paths: ['a.js'], approvals: 1 }] } });
    team.run('echo unread >> a.js; review-gate review; echo read >> a.js');
    team.commitApproved();
    team.run('git push -q');
    expect(team.uncovered()).toEqual(['needs-approval a.js']);
  });

  test('are not given by reading only how a conflict was resolved', () => {
    const team = proposed(
      { rules: [{ paths: ['a.js'], approvals: 1 }] },
      "sed -i '1s/$/ topic/' a.js; echo unread >> a.js",
    );
    administer(team, "sed -i '1s/$/ main/' a.js");
    team.try('git merge origin/main');
    team.run("sed -i '/^[<=>]\\{7\\}/d' a.js");
    team.commitApproved();
    team.run('git push -q');
    expect(team.uncovered()).toEqual(['needs-approval a.js']);
    expect(approves(team, 'alice')).toContain('+unread');
    expect(team.uncovered()).toEqual([]);
  });

  test('count one key under two names once', () => {
    const team = proposed(twoPeople);
    administer(
      team,
      `echo "alice@example.com $(cat ${team.root}/keys/eve.pub)" | sed 'h; s/alice/eve/; G' >> signers`,
    );
    approves(team, 'alice');
    approves(team, 'eve');
    expect(team.verify().changes[0].approvals).toMatchObject([
      { approvals: 2, approvedBy: [expect.any(String)] },
    ]);
  });

  test('are asked for a file that is moved out, and for an edit that the merge would carry in', () => {
    const team = proposed(twoPeople, 'git mv a.js moved.js; echo work >> b.js');
    administer(team, 'git mv b.js src/b.js');
    expect(team.uncovered().sort()).toEqual(
      ['a.js', 'moved.js', 'src/b.js'].map((path) => `needs-approval ${path}`),
    );
    approves(team, 'alice');
    approves(team, 'bob');
    expect(team.uncovered()).toEqual([]);
  });
});

test('a bot approves nothing, and overrides nothing', () => {
  const team = new Team({
    config: {
      receipts: { ...optedIn.receipts, bots: ['bob@example.com'] },
      rules: [{ paths: ['b.js'], approvals: 1 }],
    },
  });
  team.onServer(
    'git switch -qc topic; echo FAULT >> a.js; echo x >> b.js; echo "# x" >> signers; git commit -qam x; git push -q',
  );
  team.try(`git fetch -q; review-gate attest ${range} --review`);
  const before = team.uncovered();
  expect(before.toSorted()).toEqual(['findings a.js', 'needs-approval b.js', 'needs-approval signers']);
  // `attest` would refuse the bot's key, so the bot signs what a person's clone has written.
  expect(team.asPerson(`review-gate attest ${range} --approve`, ['y', 'y']).status).toBe(0);
  team.tamper(team.signAs('bob'));
  expect(team.statement().predicate.changes.map(({ by }) => by)).toEqual(['person', 'person', 'person']);
  expect([team.verify().rejected, team.uncovered()]).toEqual([[], before]);
});

test('receipts say which reviewers covered a change, and a stricter base has the last word', () => {
  const team = proposed({});
  const reviewers = [
    ['scripted-reviewer', team.root],
    ['scripted-reviewer', team.root, '2'],
  ].map((command) => ({ command }));
  team.configure({ ...optedIn, rules: [{ paths: ['a.js'], reviewers }] });
  administer(team, `cp ${team.cwd}/.review-gate.json .`);
  team.run('git checkout -q .; rm ../prompts/*');
  const { changes, next } = team.verify();
  expect(changes).toMatchObject([{ path: 'a.js', state: 'unreviewed', owedBy: [expect.any(String)] }]);
  team.allows(next);
  expect(team.takePrompts()).toHaveLength(1);

  team.advanceMain();
  team.onServer(
    'git merge -q --squash origin/topic; git commit -qm squashed; git push -qf origin HEAD:topic',
  );
  expect(team.uncovered()).toEqual([]);
});

describe('a rule that cannot be met', () => {
  test('is not committed, nor verified, though only the signers file changes', () => {
    const team = new Team({ config: twoPeople });
    team.write('signers', team.listing('alice'));
    expect(team.refuses('git commit -am x')).toContain('rule 1 (a.js, src) can never be met');
    team.onServer('git switch -qc topic; sed -i 2d signers; git commit -qam x; git push -q');
    expect(team.verify()).toMatchObject({ state: 'lockout', fault: expect.stringContaining('rule 1') });
  });

  test('is an error in the base, which those who are left can mend', () => {
    const team = proposed({ rules: [{ paths: ['**'], approvals: 2 }] });
    administer(team, 'sed -i 2d signers');
    const { status, stderr } = team.try(team.inCi(`review-gate verify ${range}`));
    expect([status, stderr]).toEqual([2, expect.stringContaining('can never be met')]);
    team.run('git reset -q --hard origin/main');
    team.write('signers', team.listing('alice') + team.listing('eve'));
    team.commitApproved();
    team.run('git push -qf');
    expect(team.uncovered()).toEqual([]);
  });
});

describe('the server', () => {
  function guard(team: Team) {
    team.run(`printf '#!/bin/sh\\nexec review-gate hook pre-receive\\n' > ${team.origin}/hooks/pre-receive
      chmod +x ${team.origin}/hooks/pre-receive`);
  }
  const onePerson = [{ paths: ['a.js'], approvals: 1 }];

  test('asks for approvals on the default branch alone', () => {
    const team = new Team({ config: { rules: onePerson } });
    guard(team);
    team.commit('echo work >> a.js');
    team.allows('git push');
    const refusal = team.refuses('git push origin HEAD:main').replace(/^remote: ?| +$/gm, '');
    expect(team.asPerson(printedCommand(refusal)).status).toBe(0);
    team.allows('git push origin HEAD:main');
  });

  test('verifies the listed branches, and lets no tag lean on another', () => {
    const team = new Team({
      config: { receipts: { ...optedIn.receipts, branches: ['release/*'] }, rules: onePerson },
    });
    guard(team);
    team.commit('echo work >> a.js');
    team.refuses('git push origin HEAD:release/1');
    team.run('git reset -q --hard origin/main; echo unread >> b.js');
    team.smuggle();
    team.allows('git push --no-verify');
    team.refuses('git push --no-verify origin HEAD:main');
    team.refuses('git push --no-verify origin HEAD:refs/tags/v1');
  });
});
