import { expect, test } from 'vitest';
import { Team } from '../team.js';

const verify = 'review-gate verify origin/main..origin/topic';

function pushed() {
  const team = new Team();
  team.land();
  team.run('git push -q');
  return team;
}

test('it leaves every file of the clone as it was', () => {
  const team = pushed();
  team.onServer('git tag v1; git push -q origin v1');
  const listing = 'find . -type f | sort | git hash-object --stdin-paths; find . | sort';
  const script = `git tag -d v1; git tag mine; git config fetch.prune true; git config fetch.pruneTags true
    before=$(${listing}); ${verify}; [ "$before" = "$(${listing})" ]`;
  team.allows(team.inCi(script));
  expect(team.run('ls ../tmp')).toBe('');
});

test('--json gives the whole verdict', () => {
  const team = pushed();
  team.onServer('git switch -q topic; echo x > new.js; git add -A; git commit -qm unread; git push -q');
  expect(team.transcript(team.inCi(`${verify} --json`))).toMatchSnapshot();
});

test('a receipt that is not as a listed key signed it counts for nothing, and spoils no other', () => {
  const team = pushed();
  const [original] = team.receipts();
  const damage = [
    ["sed -i 's/scripted/forged/' statement.json", 'has a signature that does not hold'],
    [team.signAs('alice', 'git'), 'has a signature that does not hold'],
    [team.signAs('eve'), 'is not signed by a listed key'],
    ["sed -i '4d' statement.json.sig", expect.stringMatching(/not signed by a listed key|does not hold/)],
    [
      `sed -i 's/"time":1/"time":2/' statement.json; ${team.signAs('alice')}`,
      'is under a name that is not its own',
    ],
    [`sed -i 's/"format":2/"format":3/' statement.json`, 'was written by a newer review-gate (format 3)'],
    ['echo junk > statement.json', 'is malformed'],
    ['rm statement.json.sig', 'is malformed'],
    ['rm statement.json; mkdir statement.json; touch statement.json/x', 'is malformed'],
    ['head -c 17000000 /dev/zero > statement.json', 'is too large'],
    ['head -c 17000 /dev/zero > statement.json.sig', 'is too large'],
  ];
  const nameOf = (index: number) => `${original.slice(0, -8)}ffffff${String(index).padStart(2, '0')}`;
  for (const [index, [script]] of damage.entries()) team.tamper(script, original, nameOf(index));
  team.run(
    `cd ${team.origin}; git update-ref ${nameOf(damage.length)} main:a.js; git update-ref refs/review-gate/junk main`,
  );

  const beside = team.verify();
  expect(beside.state).toBe('satisfied');
  expect(beside.rejected.reverse().map(({ fault }) => fault)).toEqual([
    ...damage.map(([, fault]) => fault),
    'is malformed',
  ]);
  team.run(`git -C ${team.origin} update-ref -d ${original}`);
  expect(team.uncovered()).toEqual(['unreviewed a.js']);
});

test('a receipt that the server cannot deliver spoils no other, and is never taken for a verdict', () => {
  const team = pushed();
  const [original] = team.receipts();
  const broken = `${original.slice(0, -8)}ffffffff`;
  team.tamper('echo lost > statement.json', original, broken);
  team.run(`cd ${team.origin}; rm -f "objects/$(git rev-parse ${broken}:statement.json | sed 's,..,&/,')"`);
  expect(team.uncovered()).toEqual([]);
  team.run(`git -C ${team.origin} update-ref -d ${original}`);
  expect(team.try(team.inCi(verify)).status).toBe(3);
});

test("ssh-keygen's options in the signers file hold, and the file may be saved on Windows", () => {
  const team = pushed();
  const withSigners = (text: string) => {
    team.write('../listing', text);
    team.advanceMain('cp ../listing signers');
    return team.uncovered();
  };
  const alice = team.listing('alice');
  expect(withSigners(`\ufeff${alice}# a comment\n`.replaceAll('\n', '\r\n'))).toEqual([]);
  expect(withSigners(alice.replace(' ', ' namespaces="git" '))).toEqual(['unreviewed a.js']);
  expect(withSigners(alice.replace(' ', ' valid-before="20200101" '))).toEqual(['unreviewed a.js']);
});

test('a clone that is too shallow is unavailable, and the printed remedy works', () => {
  const team = pushed();
  team.land();
  team.run('git push -q');
  expect(team.transcript(team.inCi(verify, '--depth 1 --no-single-branch'))).toMatchSnapshot();
  const { status, stderr } = team.try(team.inCi(verify, '--depth 1 --branch topic'));
  expect(status).toBe(3);
  team.allows(`cd ../ci; ${stderr.trim().split('\n').at(-1)}; ${verify}`);
  team.allows(
    team
      .inCi(`[ -f .git/shallow ]; ${verify}`, '--shallow-exclude=first --no-single-branch')
      .replace(/^/, `git -C ${team.origin} tag first main~\n`),
  );
});

test('wrong usage and a base that cannot be gone by are told apart from a verdict', () => {
  const team = pushed();
  const attempts = [
    'main',
    'main...topic',
    'nowhere..topic',
    'main~..topic',
    'main..topic --remote ../gone --json',
  ];
  const transcripts = attempts.map((args) => team.transcript(`review-gate verify ${args}`));
  team.advanceMain('git rm -q signers');
  expect([...transcripts, team.transcript(team.inCi(verify))].join('\n\n')).toMatchSnapshot();
});

test('junk under later names does not crowd out the receipt that a squash needs', () => {
  const team = pushed();
  team.advanceMain();
  team.onServer(
    'git merge -q --squash origin/topic; git commit -qm squashed; git push -qf origin HEAD:topic',
  );
  const junk = `refs/review-gate/v2/${'f'.repeat(11)}-${'0'.repeat(12)}-${'f'.repeat(32)}-0-${'f'.repeat(16)}-%08g`;
  team.run(`seq -f 'create ${junk} ${team.receipts()}' 300 | git -C ${team.origin} update-ref --stdin`);
  const { state, rejected } = team.verify();
  expect([state, rejected.length]).toEqual(['satisfied', 300]);
});

test('only the receipts that may bear on the range are fetched and checked', () => {
  const team = pushed();
  team.run('git switch -qc other main');
  team.land();
  team.land('b.js');
  team.run('git push -q');
  expect(team.verify().receipts).toHaveLength(1);
  team.onServer('git switch -qc new; echo x > new.js; git add -A; git commit -qm new; git push -q');
  expect(team.verify('origin/main..origin/new').receipts).toEqual([]);
});
