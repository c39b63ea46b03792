import { expect, test } from 'vitest';
import { Team } from './team.js';

const attest = 'review-gate attest origin/main..origin/topic';
const silent = { findings: [] };

/** Someone without the gate has pushed a fault to `topic`, alice has found it, and bob has checked the branch out. */
function withFinding(receipts = {}) {
  const team = new Team({ config: { receipts: { signers: 'signers', ...receipts } } });
  team.onServer('git switch -qc topic; echo FAULT >> a.js; git commit -qam theirs; git push -q');
  expect(team.try(`git fetch -q; ${attest} --review`).status).toBe(1);
  team.as('bob').run('git switch -q topic');
  team.takePrompts();
  return team;
}

/** Runs a script while the remote cannot be reached. */
function offline(team: Team, script: string) {
  return team.try(`mv ${team.origin} ../away; (${script}); code=$?; mv ../away ${team.origin}; exit $code`);
}

function findingsIn(team: Team) {
  return JSON.parse(team.try('review-gate findings --json').stdout);
}

test('a cleaner review outweighs no finding, whether it comes before or after, or asks again', () => {
  const team = new Team();
  team.answer(silent);
  team.commit('echo FAULT >> a.js');
  team.run('git push -q');
  team.answer();
  team.as('bob').try(`${attest} --review`);
  const { changes, findings } = team.verify();
  expect(changes).toMatchObject([{ state: 'findings' }]);
  expect(findings).toMatchObject([{ severity: 'blocker', file: 'a.js', line: 21 }]);

  team.answer({ findings: [], resolved: [findings[0].id] });
  team.as('eve').run('git config user.signingKey ../keys/alice');
  expect(team.try(`${attest} --review`).status).toBe(1);
  expect(team.takePrompts().at(-1)).toContain(findings[0].id);
});

test.each([
  ['an edit on top', "sed -i '1s/$/ note/' a.js; review-gate review; git commit -qam note"],
  [
    'a new commit in its place',
    `git reset -q main; sed -i '1s/$/ note/' a.js; git update-ref -d refs/remotes/origin/topic
    review-gate review; git commit -qam again`,
  ],
])('a finding holds through %s, by a reviewer that never heard of it', (_, script) => {
  const team = withFinding();
  team.answer(silent);
  expect(offline(team, script).status).toBe(0);
  team.run('git push -qf');
  expect(team.verify().findings).toHaveLength(1);

  // The printed command shows it to a reviewer, who may now resolve it.
  team.answer({ findings: [], resolved: [team.verify().findings[0].id] });
  team.allows(team.verify().next);
  expect(team.uncovered()).toEqual([]);
});

test('another clone is shown the finding, with the whole change, and its fix is published', () => {
  const team = withFinding();
  expect(JSON.stringify(team.statement())).not.toContain('Planted');
  expect(team.status().findings).toEqual([]);
  expect(team.run('review-gate review 2>&1')).toMatch(
    /fails `verify` while this is open: F-\w+ +blocker +a.js:21/,
  );
  const [{ id, excerpt }] = findingsIn(team);
  expect(excerpt).toContain('> 21 | FAULT');

  const shown = `echo '{"findings":[],"resolved":["${id}"]}' > ${team.root}/answer`;
  team.commit(`sed -i s/FAULT/fixed/ a.js; ${shown}`);
  expect(team.takePrompts().join()).toMatch(
    new RegExp(`${id}.*-FAULT.*all that this branch has done.*\\+fixed`, 's'),
  );
  team.run('git push -q');
  expect(team.statement().predicate.findings).toMatchObject([
    { id, holds: [], endings: [{ action: 'resolved', by: expect.stringContaining('scripted-reviewer') }] },
  ]);
  expect(team.uncovered()).toEqual([]);
  team.as('alice').run('git pull -q origin topic');
  expect(findingsIn(team)).toEqual([]);
});

test('a fix on one branch does not free the fault on another', () => {
  const team = withFinding();
  team.answer(silent);
  offline(team, "git switch -qc kept; sed -i '1s/$/ note/' a.js; review-gate review; git commit -qam note");
  team.run('git push -q; git switch -q topic');
  team.answer({ findings: [], resolved: [findingsIn(team)[0].id] });
  team.commit('sed -i s/FAULT/fixed/ a.js');
  team.run('git push -q');
  expect([team.uncovered(), team.uncovered('origin/main..origin/kept')]).toEqual([[], ['unreviewed a.js']]);
});

test('a dismissal is on the record, and lasts only as long as its key is listed', () => {
  const team = withFinding({ findings: 'full' });
  const [{ id, title }] = findingsIn(team);
  expect(title).toBe('Planted fault');
  team.asPerson(`review-gate dismiss ${id} --reason meant`);
  expect(team.run(attest)).toContain(`${id} (blocker at a.js:21) was dismissed by bob@example.com: meant`);
  team.as('alice').run('git pull -q origin topic');
  expect(findingsIn(team)).toEqual([]);

  team.advanceMain('sed -i /^bob/d signers');
  expect(team.uncovered()).toEqual(['findings a.js']);
  expect(findingsIn(team)).toMatchObject([{ id }]);
});

test('text is masked, and no digest of a line that was never pushed goes up', () => {
  const team = new Team({ config: { receipts: { signers: 'signers', findings: 'full' } } });
  const password = 'Zq8vT3mXk91LbW7e';
  team.answer({ findings: [{ severity: 'major', file: 'a.js', title: `Do not commit ${password}` }] });
  team.try(`echo 'url = "postgres://app:${password}@db.example.com/app"' >> a.js; review-gate review`);
  team.answer();
  team.commit('git restore a.js; echo mended >> a.js');
  team.run('git push -q');
  expect(team.statement().predicate.findings).toMatchObject([
    { title: 'Do not commit [secret 1]', holds: [], endings: [{ action: 'resolved', left: [] }] },
  ]);
});

test("others' reviews show in a report, and are never signed again or built on", () => {
  const team = new Team();
  team.commit('echo first >> a.js');
  team.run('git push -q');
  team.as('bob').run('git switch -q topic');
  const { files, rounds } = JSON.parse(team.run('review-gate report --json'));
  expect(files).toMatchObject([{ path: 'a.js', state: 'covered' }]);
  expect(rounds).toMatchObject([{ signer: 'alice@example.com', files: ['a.js'] }]);
  expect(JSON.parse(team.run('review-gate log --json'))).toEqual([]);

  team.commit('echo second >> a.js');
  team.run(`git push -q; ${attest}`);
  team.advanceMain('sed -i /^alice/d signers');
  expect(team.uncovered()).toEqual(['unreviewed a.js']);
});

test('a finding that the server cannot deliver is never taken for a pass', () => {
  const team = withFinding();
  team.answer(silent);
  offline(
    team,
    'git reset -q main; git update-ref -d refs/remotes/origin/topic; review-gate review; git commit -qam x',
  );
  const [holder] = team.receipts();
  team.run(
    `git push -qf; cd ${team.origin}; rm -f "objects/$(git rev-parse ${holder}:statement.json | sed 's,..,&/,')"`,
  );
  expect(team.try(team.inCi('review-gate verify origin/main..origin/topic')).status).toBe(3);
});

test('an auditor learns who reviewed work that the server squashed onto a later base, and what was overridden', () => {
  const team = new Team();
  team.try('echo FAULT >> a.js; review-gate review');
  team.asPerson('review-gate approve');
  team.run('git commit -qam fault; git push -q');
  team.advanceMain();
  team.onServer(
    'git merge -q --squash origin/topic; git commit -qm squashed; git push -q origin HEAD :topic',
  );
  expect(team.verify('main~..main').overrides).toMatchObject([{ action: 'overridden' }]);
  const signer = 'alice@example.com';
  expect(JSON.parse(team.run(team.inCi('review-gate explain --json a.js')))).toMatchObject({
    state: 'covered',
    steps: [{ kind: 'replay', reviews: [{ signer }] }],
    findings: [{ severity: 'blocker', fate: 'overridden', closed: { signer, isPerson: true } }],
  });
});

test('dismissing a finding on one branch frees no other, though one clone has reviewed both', () => {
  const team = new Team();
  const ids = ['topic', 'other'].map((branch) => {
    team.onServer(`git switch -qc ${branch}; echo FAULT-${branch} >> a.js; git commit -qam x; git push -q`);
    team.try(`git fetch -q; review-gate attest origin/main..origin/${branch} --review`);
    return team.verify(`origin/main..origin/${branch}`).findings[0].id;
  });
  team.as('bob').try('git switch -q other; review-gate findings');
  const { stdout } = team.asPerson(`review-gate dismiss ${ids[1]} --reason harmless`);
  team.allows(/on its branch: (.*HEAD)/.exec(stdout)?.[1]);
  expect(['other', 'topic'].map((branch) => team.verify(`origin/main..origin/${branch}`).state)).toEqual([
    'satisfied',
    'findings',
  ]);
});

test('status tells of a finding that has been handed over, until its file is edited', () => {
  const team = withFinding();
  const [{ id }] = findingsIn(team);
  expect(team.status()).toMatchObject({
    findings: [{ id }],
    warnings: [`${id} is open on others' work here, and stops a push to the default branch.`],
  });
  team.run('sed -i s/FAULT/fixed/ a.js; review-gate review');
  expect(team.status()).toMatchObject({ findings: [], warnings: [] });
});

test("a bot's key is told that it cannot approve", () => {
  const team = withFinding({ bots: ['bob@example.com'] });
  expect(team.asPerson(`${attest} --approve`)).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('bob@example.com, which is a bot'),
  });
});

test('explain tells of a review once, however many receipts do', () => {
  const team = new Team();
  team.commit('echo x >> a.js');
  team.run(`git push -q; sleep 1; ${attest}`);
  team.as('bob').run('git switch -q topic');
  expect(JSON.parse(team.run('review-gate explain --json a.js')).steps[0].reviews).toHaveLength(1);
});
