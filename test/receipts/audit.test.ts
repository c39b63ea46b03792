import { expect, test } from 'vitest';
import { printedCommand } from '../support/project.js';
import { Team } from './team.js';

/** A branch with a finding that was fixed, and one that was dismissed, pushed. */
function eventfulTeam(config = {}) {
  const team = new Team({ config });
  team.edit('a.js', 'FAULT');
  team.try('review-gate review');
  const [{ id }] = team.status().findings;
  team.run("sed -i 's/FAULT/mended/' a.js");
  team.answer({
    findings: [{ severity: 'minor', file: 'a.js', line: 21, title: 'Wordy' }],
    resolved: [id],
  });
  team.review();
  team.answer();
  team.run(`review-gate dismiss ${team.status().findings[0].id} --reason meant`);
  team.run('git commit -qam work; git push -q');
  return team;
}

const inFreshClone = (team: Team, command: string) => JSON.parse(team.run(team.inCi(`${command} --json`)));

test('the summary is the same from a clone, from receipts, and from both, however often work is pushed', () => {
  const team = eventfulTeam();
  team.advanceMain();
  team.run('git fetch -q; git rebase -q origin/main; git push -qf');
  const totals = ({ reviews, calls, findings, milliseconds, overrides }) => ({
    reviews,
    calls,
    findings,
    milliseconds,
    overrides: overrides.map(({ id, outcome }) => `${id} ${outcome}`),
  });
  const own = JSON.parse(team.run('review-gate log --summary --from clone --json'));
  expect(own).toMatchObject({
    reviews: 2,
    receipts: null,
    findings: { blocker: { resolved: 1, open: 0 }, minor: { dismissed: 1, open: 0 } },
    overrides: [{ by: 'Test', file: 'a.js' }],
  });
  const theirs = inFreshClone(team, 'review-gate log --summary');
  expect(theirs).toMatchObject({ receipts: { valid: 2 }, overrides: [{ by: 'alice@example.com' }] });
  expect(totals(theirs)).toEqual(totals(own));
  expect(totals(JSON.parse(team.run('review-gate log --summary --json')))).toEqual(totals(own));

  // The second receipt tells of it all again, and none of it is new.
  const since = new Date(team.statement().predicate.time).toISOString();
  expect(inFreshClone(team, `review-gate log --summary --since ${since}`)).toMatchObject({
    receipts: { valid: 1 },
    reviews: 0,
    findings: { blocker: { resolved: 0 }, minor: { dismissed: 0 } },
    overrides: [],
  });

  const { summary } = JSON.parse(team.run(team.inCi('git switch -q topic; review-gate report --json')));
  expect(totals(summary)).toEqual(totals(own));

  for (const ref of team.receipts()) team.tamper(team.signAs('eve'), ref);
  expect(team.run(team.inCi('review-gate log --summary'))).toMatch(/Reviews +0\n.*Left out: 2 receipts/s);
});

test('a bad date is refused, and so are receipts where there are none', () => {
  const team = new Team();
  for (const date of ['yesterday', '2026-02-30', '1/2/2026', '2026-01-01T25:00']) {
    expect(team.transcript(`review-gate log --summary --since ${date}`)).toMatch(/^exit 2.*is not a date/s);
  }
  team.run('git remote set-url origin ../gone.git');
  expect(team.transcript('review-gate log --summary')).toMatch(/^exit 0.*may be missing/s);
  expect(team.try('review-gate log --summary --from receipts').status).toBe(3);
});

test('an auditor learns who reviewed, signed, dismissed and approved, however the work was merged', () => {
  const team = eventfulTeam({ rules: [{ paths: ['a.js'], approvals: 1 }] });
  expect(team.run('review-gate explain a.js')).toMatch(/dismissed by Test on .*\(meant\)/);
  team.land('b.js');
  team.run('git push -q');
  team.as('bob');
  expect(team.asPerson('review-gate attest origin/main..origin/topic --approve').status).toBe(0);
  team.advanceMain();
  const main = team.run(`git -C ${team.origin} rev-parse main`);
  const merges = [
    'git merge -q --no-ff --no-edit origin/topic',
    'git merge -q --squash origin/topic; git commit -qm squashed',
    'git cherry-pick ..origin/topic',
  ];
  for (const merge of merges) {
    team.onServer(`git reset -q --hard ${main}; ${merge}; git push -qf`);
    const explanation = inFreshClone(team, 'review-gate explain a.js');
    expect(explanation, merge).toMatchObject({ state: 'covered', approved: [{ signer: 'bob@example.com' }] });
    expect(
      explanation.steps.flatMap(({ reviews }) => reviews),
      merge,
    ).toContainEqual(
      expect.objectContaining({ signer: 'alice@example.com', by: expect.stringMatching(/^scripted/) }),
    );
    const fates = explanation.findings.map(({ fate, closed }) => `${fate} ${closed?.signer}`);
    expect(fates.sort(), merge).toEqual(['dismissed alice@example.com', 'resolved alice@example.com']);
  }
}, 400_000);

test('a person vouches for the work of a member who has left, and is shown no more than that', () => {
  const team = new Team();
  team.land('a.js');
  team.land('src/c.js');
  team.run('git push -q');
  team.as('bob').run('git switch -q topic');
  team.commit('echo later >> a.js; echo untouched >> b.js');
  team.run('git push -q');
  team.advanceMain("sed -i '/^alice/d' signers");

  const refusal = team.try(team.inCi('review-gate verify origin/main..origin/topic'));
  expect(refusal.stdout).toContain('The key of alice@example.com, who signed for this work, is no longer');
  const explanation = team.try(team.inCi('review-gate explain --commit origin/topic~ src/c.js'));
  expect(explanation.status).toBe(1);
  expect(explanation.stdout).toMatch(/no longer listed:\n.*signed by alice@example\.com/);

  const command = printedCommand(refusal.stdout);
  expect(team.try(command).status).toBe(2);
  const { status, stdout } = team.asPerson(command);
  expect(stdout).toContain('src/c.js');
  expect(stdout).not.toContain('untouched');
  expect(status).toBe(0);
  expect(team.uncovered()).toEqual([]);

  // Her old receipts are not blamed for other work on the same files.
  team.onServer('git switch -qc other; echo other >> a.js; git commit -qam other; git push -q');
  expect(team.verify('origin/main..origin/other').next).toMatch(/--review$/);
}, 400_000);
