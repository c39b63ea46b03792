import { expect, test } from 'vitest';
import { optedIn, Team } from '../team.js';

const minor = { findings: [{ severity: 'minor', file: 'a.js', title: 'Small', detail: 'Small.' }] };

test('a commit that was trusted only because it sat on a remote branch', () => {
  const team = new Team();
  team.edit();
  team.smuggle();
  team.run('git push -q --no-verify origin HEAD:parked');
  team.land('b.js');
  team.run('git push -q');
  expect(team.transcript(team.inCi('review-gate verify origin/main..origin/topic'))).toMatchSnapshot();

  // Now its change is inside a commit that the gate let pass, with reviewed work on top.
  team.land();
  team.run('git reset -q --soft main; git commit -qm laundered; git push -qf');
  expect(team.uncovered()).toEqual(['unreviewed a.js']);
});

test('an unreviewed change that a reviewed resolution carried through a merge, and a squash', () => {
  const team = new Team();
  team.run("sed -i '5s/$/ sly/' a.js; echo ours >> a.js");
  team.smuggle();
  team.advanceMain('echo theirs >> a.js');
  team.run('git push -q --no-verify; git fetch -q; git merge -q origin/main || true');
  team.commit("sed -i '/^[<=>]/d' a.js; git add a.js");
  team.run('git push -q');
  team.onServer(
    'git merge -q --squash origin/topic; git commit -qm squashed; git push -q origin HEAD:result',
  );
  expect([team.uncovered(), team.uncovered('origin/main..origin/result')]).toEqual([
    ['unreviewed a.js'],
    ['unreviewed a.js'],
  ]);
});

test('an edit that the server slipped into a merge or a rebase', () => {
  const team = new Team();
  team.land();
  team.run('git push -q');
  team.advanceMain();
  for (const update of ['merge', 'rebase']) {
    team.onServer(`git switch -q topic; git ${update} -q main; sed -i '9s/$/ sly/' a.js
      git commit -qa --amend --no-edit; git push -q origin HEAD:${update}d`);
    expect(team.uncovered(`origin/main..origin/${update}d`)).toEqual(['unreviewed a.js']);
  }
});

test('advice and checkpoints loosen nothing', () => {
  const team = new Team({ config: { mode: 'advise', checkpoints: 'all' } });
  team.land('b.js');
  team.run('echo unread >> a.js; git commit -qam WIP; git push -q');
  expect(team.uncovered()).toEqual(['unreviewed a.js']);
});

test('an approved policy in the range does not apply to the range', () => {
  const team = new Team({ config: { blockOn: 'minor' } });
  team.configure({ ...optedIn, exempt: ['b.js'] });
  team.commitApproved();
  team.answer(minor);
  team.commit('echo x >> a.js; echo x >> b.js');
  team.run('git push -q');
  expect(team.statement().predicate.changes.map(({ by }) => by)).toEqual(['model', 'exempt', 'person']);
  expect(team.uncovered()).toEqual(['findings a.js', 'unreviewed b.js']);
});

test("the base's floor of passes and its exact match apply", () => {
  const team = new Team();
  team.answer(minor);
  team.land();
  team.advanceMain();
  team.run('git pull -q --rebase origin main; git push -q');
  team.advanceMain(`echo '${JSON.stringify({ ...optedIn, passes: 2 })}' > .review-gate.json`);
  expect(team.uncovered()).toEqual(['below-floor a.js']);
  team.advanceMain(`echo '${JSON.stringify({ ...optedIn, match: 'exact' })}' > .review-gate.json`);
  expect(team.uncovered()).toEqual(['unreviewed a.js']);
});

test('a key that the range itself lists', () => {
  const team = new Team().as('eve');
  team.run('git switch -qc topic');
  team.write('signers', team.read('signers') + team.listing('eve'));
  team.commitApproved();
  team.land();
  team.run('git push -q');
  expect(team.uncovered()).toEqual(['unreviewed a.js', 'needs-approval signers']);
});

test("a model's review of the policy or of the signers", () => {
  const team = new Team();
  team.configure({ ...optedIn, passes: 2 });
  team.write('signers', team.listing('eve'));
  team.commitApproved();
  team.run('git push -q');
  expect(team.uncovered()).toEqual([]);
  team.tamper(`sed -i 's/"person"/"model","coveredBy":[]/g' statement.json; ${team.signAs('alice')}`);
  expect(team.verify().rejected).toEqual([]);
  expect(team.uncovered()).toEqual(['needs-approval .review-gate.json', 'needs-approval signers']);
});

test('a policy that passed as the copy that init stored', () => {
  const team = new Team();
  team.cwd = `${team.root}/fresh`;
  team.write('.keep', '');
  team.run(`rm .keep; git clone -q -c user.signingKey=../keys/bob ${team.origin} .; git switch -qc topic`);
  team.configure({ ...optedIn, exempt: ['**'] });
  team.install();
  team.run('git commit -qam loosened; git push -q');
  expect(team.uncovered()).toEqual(['needs-approval .review-gate.json']);
});

test('the approval that listed a key, after the key was revoked', () => {
  const team = new Team();
  team.write('signers', team.read('signers') + team.listing('eve'));
  team.commitApproved();
  team.run('git push -q');
  team.advanceMain('git checkout origin/topic signers');
  team.advanceMain('git checkout HEAD~ signers');
  team.onServer('git checkout origin/topic signers; git commit -qm again; git push -q origin HEAD:again');
  for (const branch of ['topic', 'again'])
    expect(team.uncovered(`origin/main..origin/${branch}`)).toEqual(['needs-approval signers']);
});

test('a receipt that a listed key signed for another repository', () => {
  const team = new Team();
  team.run(`git init -q --bare ../other.git; mkdir ../other; cp -r * .review-gate.json ../other`);
  team.cwd = `${team.root}/other`;
  team.run(`git init -q; git add -A; git commit -qm other; git remote add origin ../other.git; git push -q
    git config user.signingKey ../keys/alice`);
  team.install();
  team.commit('echo same >> a.js');
  team.run(`git push -q; git -C ../other.git push -q ${team.origin} 'refs/review-gate/*' main:foreign`);
  team.onServer(`git switch -qc topic; git merge -q --allow-unrelated-histories -s ours origin/foreign~
    echo same >> a.js; git commit -qam same; git push -q`);
  const { changes, rejected } = team.verify();
  expect(changes.map(({ path }) => path)).toContain('a.js');
  expect(rejected.map(({ fault }) => fault)).toEqual(['was made for another repository']);
});

test("the clone's own reviews, switches, config, attributes and replace refs", () => {
  const team = new Team();
  team.land();
  team.run('git push -q');
  team.advanceMain('echo theirs >> a.js');
  team.run(`git fetch -q; echo '* merge=union' > .gitattributes; echo .gitattributes > .git/info/exclude
    cp .gitattributes .git/info/attributes; git config --global merge.default union; git merge -q origin/main`);
  team.land('b.js');
  team.run('git push -q --no-verify; git replace HEAD origin/main; touch .git/review-gate/off');
  const { changes } = JSON.parse(team.try('review-gate verify --json origin/main..topic').stdout);
  expect(changes.map(({ path }) => path)).toEqual(['a.js', 'b.js']);
});

test.each([
  ['renamed', 'git mv notes.md AGENTS.md', 'AGENTS.md'],
  ['made executable', 'chmod +x notes.md', 'notes.md'],
])('an exempt edit that a merge carries into a file that the base %s', (_, promote, file) => {
  const team = new Team();
  team.advanceMain('seq 30 > notes.md');
  team.run('git pull -q origin main; echo sly >> notes.md; git commit -qam prose; git push -q');
  team.advanceMain(promote);
  team.onServer('git merge -q origin/topic; git push -q origin HEAD:merged');
  expect([team.uncovered(), team.uncovered('origin/main..origin/merged')]).toEqual([
    [`unreviewed ${file}`],
    [`unreviewed ${file}`],
  ]);

  team.run(`${team.verify().next}; git push -qf --no-verify`);
  team.run(team.verify().next);
  expect(team.uncovered()).toEqual([]);
});

test('an exempt edit on the base that a merge carries into a file that the branch made code', () => {
  const team = new Team();
  team.advanceMain('seq 30 > notes.md');
  team.run('git pull -q origin main');
  team.commit('git mv notes.md AGENTS.md');
  team.run('git push -q');
  expect(team.uncovered()).toEqual([]);
  team.advanceMain('echo sly >> notes.md');
  expect(team.uncovered()).toEqual(['unreviewed AGENTS.md']);
});

test('a change that the base once held unreviewed, made again on an older commit', () => {
  const team = new Team();
  team.onServer(`echo sly >> a.js; git commit -qam WIP; git revert --no-edit HEAD; git push -q
    git switch -qc topic HEAD~2; echo sly >> a.js; git commit -qam again; git push -q`);
  expect(team.uncovered()).toEqual(['unreviewed a.js']);
  team.run(team.verify().next);
  expect(team.uncovered()).toEqual([]);
});

test.each([
  ['a rename', 'git mv new.js moved.js'],
  ['a rename and a follow-up', 'git mv new.js moved.js; review-gate review; echo more >> moved.js'],
])('a new file that nobody read, after %s whose reviewer saw only the difference', (_, script) => {
  const team = new Team();
  team.onServer('git switch -qc topic; seq 100 150 > new.js; git add -A; git commit -qm unread; git push -q');
  team.run('git pull -q origin topic');
  team.commit(script);
  team.run('git push -q');
  const { changes, next } = team.verify();
  expect(changes).toMatchObject([{ path: 'moved.js', state: 'unreviewed' }]);
  expect(team.takePrompts().join()).not.toContain('+125');
  team.allows(next);
  expect(team.takePrompts().join()).toContain('+125');
});
