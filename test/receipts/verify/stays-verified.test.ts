import { expect, test } from 'vitest';
import { Team } from '../team.js';

const squash =
  'git merge -q --squash origin/topic; git commit -qm squashed; git push -q origin HEAD:result :topic';
const rebase = 'git switch -q topic; git rebase -q main; git push -q origin HEAD:result :topic';
const updateBranch = 'git switch -q topic; git merge -q main; git push -q';
const result = 'origin/main..origin/result';

test('several pushes by two authors, a branch on top, and a tag', () => {
  const team = new Team();
  team.land();
  team.run('git push -q');
  team.as('bob').run('git switch -q topic');
  team.land();
  team.run('git push -q');
  team.as('alice').run('git pull -q origin topic; git switch -qc top');
  team.land();
  team.run('git tag -am v1 v1; git push -q origin top v1');
  expect(team.transcript(team.inCi('review-gate verify origin/main..origin/top'))).toBe(
    'exit 0\nstdout:\nVerified 3 commits, with 3 receipts from alice@example.com, bob@example.com.',
  );
});

test('a branch cut from the middle of a push', () => {
  const team = new Team();
  team.land();
  team.land();
  team.run('git push -q; git switch -qc side HEAD~');
  team.land('b.js');
  team.run('git push -q');
  expect(team.uncovered('origin/main..origin/side')).toEqual([]);
});

test('forced pushes after an amend and after a local rebase need no earlier receipt', () => {
  const team = new Team();
  team.land();
  team.run('git push -q');
  for (const rewrite of ['git commit -q --amend -m reworded', 'git pull -q --rebase origin main']) {
    team.advanceMain();
    for (const ref of team.receipts()) team.run(`git -C ${team.origin} update-ref -d ${ref}`);
    team.run(`${rewrite}; git push -qf`);
    expect(team.uncovered()).toEqual([]);
  }
});

test("a local rebase of a teammate's work", () => {
  const team = new Team();
  team.land();
  team.run('git push -q');
  team.advanceMain();
  team.as('bob').run('git switch -q topic');
  team.land();
  team.run('git rebase -q origin/main; git push -qf');
  expect(team.uncovered()).toEqual([]);
});

test("one's own work squashed into a teammate's commit", () => {
  const team = new Team();
  team.land();
  team.run('git push -q');
  team.as('bob').run('git switch -q topic');
  team.land();
  team.run('git reset -q --soft origin/main; git commit -qm both; git push -qf');
  expect(team.uncovered()).toEqual([]);
});

test('checkpoints that one review settled net', () => {
  const team = new Team({ config: { checkpoints: 'wip' } });
  team.run(`echo FAULT >> a.js; echo one >> b.js; git commit -qam WIP
    sed -i s/FAULT/mended/ a.js; git commit -qam WIP; echo two >> src/c.js; git commit -qam WIP
    review-gate review; git push -q`);
  expect(team.uncovered()).toEqual([]);
  expect(team.uncovered('origin/main..origin/topic~2')).toEqual(['unreviewed a.js']);
});

test.each([
  ['a merge of the base', `${updateBranch} origin HEAD:result`],
  ['a squash', squash],
  ['a rebase', rebase],
  ['a merge of the base and then a squash', `${updateBranch}; git switch -q main; ${squash}`],
])('%s on the server, with the branch deleted and the same file changed on the base', (_, button) => {
  const team = new Team();
  team.land();
  team.run('git push -q');
  team.commit('echo second >> a.js; echo new > new.js; rm src/c.js; chmod +x b.js');
  team.run('git push -q');
  team.advanceMain();
  team.onServer(button);
  expect(team.uncovered(result)).toEqual([]);
});

test.each([
  ['the branch', 'git mv a.js moved.js; echo edit >> moved.js', "sed -i '1s/$/ main/' a.js"],
  ['the base', 'echo edit >> a.js', "git mv a.js moved.js; sed -i '1s/$/ main/' moved.js"],
])('a rebase on the server across a rename on %s', (_, work, upstream) => {
  const team = new Team();
  team.commit(work);
  team.run('git push -q');
  team.advanceMain(upstream);
  team.onServer(rebase);
  expect(team.uncovered(result)).toEqual([]);
});

test('more work after the server merged the base, and then a squash', () => {
  const team = new Team();
  team.land();
  team.run('git push -q');
  team.advanceMain();
  team.onServer(updateBranch);
  team.run('git fetch -q; git merge -q origin/topic');
  team.land();
  team.run('git push -q');
  team.onServer(squash);
  expect(team.uncovered(result)).toEqual([]);
});

test('a merge with a reviewed resolution, and its squash', () => {
  const team = new Team();
  team.land();
  team.run('git push -q');
  team.advanceMain('echo theirs >> a.js');
  team.run('git fetch -q; git merge -q origin/main || true');
  team.commit("sed -i '/^[<=>]/d' a.js; git add a.js");
  team.run('git push -q');
  expect(team.uncovered()).toEqual([]);
  team.onServer(squash);
  expect(team.uncovered(result)).toEqual([]);
});

test("a merge that is clean by the base's attributes", () => {
  const team = new Team();
  team.advanceMain("echo 'c.js merge=union' > src/.gitattributes");
  team.run('git pull -q origin main');
  team.land('src/c.js');
  team.advanceMain('echo theirs >> src/c.js');
  team.run('git pull -q --no-rebase origin main; git push -q');
  expect(team.uncovered()).toEqual([]);
});

test('a branch that was cut before the project opted in, and one that opts out', () => {
  const team = new Team();
  team.run('git switch -qc old main~');
  team.land();
  team.run('git push -q; git switch -q topic');
  team.configure({});
  team.commitApproved();
  team.run('git push -q');
  expect([team.uncovered('origin/main..origin/old'), team.uncovered()]).toEqual([[], []]);
});

test('an approved key, attested again after the base changed the signers too', () => {
  const team = new Team();
  team.write('signers', team.read('signers') + team.listing('eve'));
  team.commitApproved();
  team.run('git push -q');
  team.advanceMain("sed -i '1i # Our keys' signers");
  team.run('git fetch -q; review-gate attest origin/main..');
  expect(team.uncovered()).toEqual([]);
});

test('names that are not text, in a SHA-256 repository', () => {
  const team = new Team({ init: '--object-format=sha256' });
  team.commit(
    String.raw`for name in 'caf\303\251' '\377' '100%%41' 'a\nb'; do echo x > "$(printf "$name")"; done`,
  );
  team.run('git push -q');
  team.onServer(squash);
  expect(team.uncovered(result)).toEqual([]);
});

test('a partial clone downloads what a merge or a replay needs', () => {
  const team = new Team();
  team.land();
  team.run(`git push -q; git -C ${team.origin} config uploadpack.allowFilter true`);
  team.advanceMain();
  team.onServer(
    `git switch -qc merged origin/topic; git merge -q main; git push -q; git switch -q main; ${squash}`,
  );
  for (const branch of ['merged', 'result'])
    team.allows(
      team.inCi(`review-gate verify origin/main..origin/${branch}`, '--filter=blob:none --no-checkout'),
    );
});

test('a new file that is renamed in a later push, and then squashed', () => {
  const team = new Team();
  for (const script of ['seq 100 150 > new.js', 'git mv new.js moved.js']) {
    team.commit(script);
    team.run('git push -q');
  }
  team.onServer(
    'git merge -q --squash origin/topic; git commit -qm squashed; git push -q origin HEAD:result',
  );
  expect([team.uncovered(), team.uncovered('origin/main..origin/result')]).toEqual([[], []]);
});

test("a formatter's sweep, which the receipt calls a proof and no review", () => {
  const team = new Team({ config: { format: ['sed', '-i', 's/^ *//'] } });
  team.advanceMain("echo '  indented' >> a.js");
  team.run('git pull -q origin main');
  team.commit("sed -i 's/^ *//' a.js");
  team.run('git push -q');
  expect(team.statement().predicate.changes).toMatchObject([
    { by: 'proof', proofs: ['format'], reviewers: [] },
  ]);
  expect(team.uncovered()).toEqual([]);
});
