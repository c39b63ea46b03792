import { expect, test } from 'vitest';
import { assess } from '../../src/check/assess.js';
import { blocker, pathsOf, Repository } from './repository.js';

const editTop = 'sed -i 1s/.*/top/ a.js';
const rebase = 'git rebase -q origin/main';
const squash = 'git reset -q --soft origin/main; git commit -qm squashed';
const collect = 'git reflog expire --expire=now --all; git gc -q --prune=now';

test.each([
  ['an edit', 'echo mine >> a.js', editTop],
  ['an edit', 'echo mine >> a.js', 'git mv a.js z.js'],
  ['an edit', 'echo mine >> a.js', `${editTop}; git mv a.js src/z.js`],
  ['an edit', 'echo mine >> a.js', 'chmod +x a.js'],
  ['two edits', `${editTop}; echo mine >> a.js`, editTop],
  ['a rename', 'git mv a.js z.js', editTop],
  ['a rename with an edit', 'git mv a.js z.js; echo mine >> z.js; echo x >> b.js; echo y > y.js', editTop],
])('%s (%s) stays covered through a rebase over: %s', async (_, ours, theirs) => {
  const repo = new Repository();
  await repo.landed(ours);
  repo.teammate(theirs);
  repo.run(rebase);
  expect(await repo.stopsPush()).toEqual([]);
});

test('a replay is recorded once, with its blobs, and another can be made of it', async () => {
  const repo = new Repository();
  await repo.landed('echo mine >> a.js');
  const reviewed = repo.file('a.js');
  repo.teammate(editTop);
  repo.run(rebase);
  for (const _ of [1, 2]) expect(await repo.stopsPush()).toEqual([]);
  const step = { kind: 'replay', by: 'model', to: repo.file('a.js').version, replayOf: reviewed };
  expect(await repo.records('derivation')).toMatchObject([{ steps: [step] }]);
  const blob = repo.oid('HEAD:a.js');
  expect(repo.exists(`.git/review-gate/objects/${blob.slice(0, 2)}/${blob.slice(2)}`)).toBe(true);
});

test('a replay holds where it cannot be recorded', async () => {
  const repo = new Repository();
  await repo.landed('echo mine >> a.js');
  repo.teammate(editTop);
  repo.run(`${rebase}; rm -r .git/review-gate/objects; touch .git/review-gate/objects`);
  expect(await repo.stopsPush()).toEqual([]);
});

test('nothing is replayed under an exact match', async () => {
  const repo = new Repository({ config: { match: 'exact' } });
  await repo.landed('echo mine >> a.js');
  repo.teammate(editTop);
  repo.run(rebase);
  expect(await repo.gitCalls(async () => expect(await repo.stopsPush()).toEqual(['a.js']))).not.toContain(
    'merge-tree',
  );
});

test('a rename whose halves were reviewed apart survives a merge of an edit, and a squash', async () => {
  const repo = new Repository();
  await repo.landed('cp a.js z.js');
  await repo.landed('rm a.js');
  repo.teammate(editTop);
  repo.run(`git merge -q --no-edit origin/main; ${squash}`);
  expect(await repo.stopsPush()).toEqual([]);
});

test('an edit and a later rename are squashed over an edit upstream', async () => {
  const repo = new Repository();
  await repo.landed('echo mine >> a.js');
  await repo.landed('git mv a.js y.js');
  await repo.landed('git mv y.js z.js; echo more >> z.js');
  repo.teammate(editTop);
  repo.run(`git merge -q --no-edit origin/main; ${squash}`);
  expect(await repo.stopsPush()).toEqual([]);
});

test('work that was merged with upstream twice can be squashed', async () => {
  const repo = new Repository();
  for (const [ours, theirs] of [
    [20, 1],
    [15, 5],
  ]) {
    await repo.landed(`sed -i ${ours}s/.*/mine/ a.js`);
    repo.teammate(`sed -i ${theirs}s/.*/theirs/ a.js`);
    repo.run('git merge -q --no-edit origin/main');
  }
  repo.run(squash);
  expect(await repo.stopsPush()).toEqual([]);
});

test('the same lines in another place are no replay, nor is a resolved conflict', async () => {
  const repo = new Repository();
  await repo.landed('echo mine >> a.js');
  repo.teammate('echo theirs >> a.js');
  repo.run('git reset -q --hard origin/main');
  for (const script of ['sed -i "3a mine" a.js', 'git checkout -q a.js; echo mine >> a.js']) {
    repo.run(script);
    expect(await repo.stopsCommit()).toEqual(['a.js']);
  }
});

test('a finding follows a replay', async () => {
  const repo = new Repository();
  repo.run('echo FAULT >> a.js');
  await repo.look({ raises: [blocker()] });
  repo.teammate(editTop);
  repo.run('git pull -q --rebase --autostash');
  expect(await repo.states()).toEqual(['findings a.js']);
});

test('an edit on top of a replay is shown alone', async () => {
  const repo = new Repository();
  repo.run('echo mine >> a.js');
  await repo.look();
  repo.teammate(editTop);
  repo.run('git pull -q --rebase --autostash; echo more >> a.js');
  expect((await repo.look()).lines).toEqual(['+more']);
  expect(await repo.stopsCommit()).toEqual([]);
});

async function afterRounds(lines = [1, 8, 16]) {
  const repo = new Repository();
  for (const line of lines) {
    repo.run(`sed -i ${line}s/.*/round${line}/ a.js`);
    await repo.look();
  }
  return repo;
}

test.each([
  ['at the end', 'echo fresh >> a.js'],
  ['in the middle of a line', 'sed -i s/round8/round1round16/ a.js; git add a.js'],
])('a fresh edit %s, after several rounds, costs no merge', async (_, script) => {
  const repo = await afterRounds();
  repo.run(script);
  expect(await repo.gitCalls(() => repo.assess())).not.toContain('merge-tree');
});

test.each([
  ['the first round', 'sed -i 1s/.*/1/ a.js'],
  ['a later one', 'sed -i 8s/.*/8/ a.js'],
  ['a later one, staged', 'sed -i 8s/.*/8/ a.js; git add a.js'],
  ['one, with CRLF on disk', 'sed -i -e 8s/.*/8/ -e "s/$/\\r/" a.js; git config core.autocrlf true'],
])('undoing %s is no fresh edit', async (_, script) => {
  const repo = await afterRounds();
  repo.run(script);
  expect(await repo.states()).toEqual(['reviewed a.js']);
});

test('a search that ends at its bound says so', async () => {
  const repo = new Repository();
  const cutShort = () => repo.ask(async (session) => (await assess(session)) && [...session.loader.cutShort]);
  for (const line of [1, 5, 9, 13, 17]) {
    repo.run(`git checkout -q a.js; sed -i ${line}s/.*/mine/ a.js`);
    await repo.look();
  }
  repo.run('sed -i 1s/.*/mine/ a.js');
  expect(await cutShort()).toEqual([]);
  repo.run('sed -i 1~4s/.*/mine/ a.js');
  expect(await cutShort()).toEqual(['a.js']);
});

test('a file that every earlier base has is looked for once, and a rename is still found', async () => {
  const repo = new Repository();
  const noted = () => JSON.parse(repo.read('.git/review-gate/cache/in-all-bases.json')).paths;
  const look = async (file) => {
    repo.run(`echo x >> ${file}`);
    await repo.assess();
    repo.run(`git checkout -q ${file}`);
  };
  await repo.landed('echo mine >> b.js');
  repo.run('git push -q');
  repo.teammate('git mv a.js z.js');
  repo.run('git pull -q');
  for (const file of ['b.js', 'z.js', 'src/c.js', 'b.js']) await look(file);
  expect(noted()).toEqual(['b.js', 'src/c.js']);
});

test.each([
  ['rebasing their branch', `git switch -q side; ${rebase}`],
  ['squashing it', 'git merge -q origin/main; git merge -q --squash origin/side; git commit -qm x'],
])("%s needs no review of others' work", async (_, script) => {
  const repo = new Repository();
  repo.teammate('git switch -qc side; echo theirs >> a.js; git mv b.js y.js');
  repo.teammate(`${editTop}; sed -i 1s/.*/top/ b.js`);
  repo.run(script);
  expect(await repo.stopsPush()).toEqual([]);
});

test("others' branch can be rebased over a rename", async () => {
  const repo = new Repository();
  repo.teammate('git switch -qc side; echo theirs >> a.js');
  repo.teammate('git mv a.js z.js');
  repo.run(`git switch -q side; ${rebase}`);
  expect(await repo.stopsPush()).toEqual([]);
});

test('a pick stays covered once its branch is gone, with its commit', async () => {
  const repo = new Repository();
  repo.teammate('git switch -qc side; echo theirs >> b.js');
  repo.commit('echo x >> README.md');
  repo.run('git cherry-pick origin/side');
  expect(await repo.stopsPush()).toEqual([]);
  for (const script of ['git -C ../origin.git branch -qD side; git fetch -qp', collect]) {
    repo.run(`${script}; rm -rf .git/review-gate/cache`);
    expect(await repo.stopsPush()).toEqual([]);
  }
});

test("others' resolution of the very same merge is trusted, and no other", async () => {
  const repo = new Repository();
  repo.teammate('git switch -qc side; echo side >> a.js');
  repo.publish('echo main >> a.js');
  repo.teammate('git switch -qc merged; git merge origin/side || true; git rm -qf a.js');
  repo.run('git merge origin/side || true; git rm -qf a.js');
  expect(await repo.states()).toEqual(['trusted a.js']);
  repo.run('git merge --abort');
  repo.publish('echo more >> a.js');
  repo.run('git merge origin/side || true; git rm -qf a.js');
  expect(await repo.states()).toEqual(['unreviewed a.js']);
});

test("others' first commit is trusted too", async () => {
  const repo = new Repository();
  repo.teammate('git switch -q --orphan alone; echo theirs > new.js');
  repo.run('echo theirs > new.js');
  expect(await repo.states()).toEqual(['trusted new.js']);
});

test("what others did to a file is looked up once, until a remote's branch moves", async () => {
  const repo = new Repository();
  repo.teammate('git switch -qc side; echo theirs >> b.js');
  repo.run('echo mine >> a.js');
  const searches = async () =>
    (await repo.gitCalls(() => repo.assess())).filter((name) => /rev-list|diff-tree/.test(name));
  expect(await searches()).toContain('diff-tree');
  expect(await searches()).toEqual([]);
  repo.teammate('git switch -qc other; echo mine >> a.js');
  expect(await repo.states()).toEqual(['trusted a.js']);
});

test("a treeless clone trusts others' work as far as it has the trees", async () => {
  const repo = new Repository();
  repo.teammate('git switch -qc far; echo far >> b.js');
  repo.teammate('git switch -qc side; echo theirs >> a.js');
  repo.run(`git -C ../origin.git config uploadpack.allowFilter true
    git clone -q --filter=tree:0 file://${repo.root}/origin.git ../thin`);
  repo.cwd = repo.path('../thin');
  repo.run('git cherry-pick -n origin/side; echo far >> b.js');
  expect(await repo.states()).toEqual(['trusted a.js', 'unreviewed b.js']);
  repo.run('git diff origin/far > /dev/null');
  expect(await repo.states()).toEqual(['trusted a.js', 'trusted b.js']);
});

test("where the caller names what to trust, others' work counts for nothing, recorded or not", async () => {
  const repo = new Repository();
  repo.teammate('git switch -qc side; echo theirs >> a.js');
  repo.run('git cherry-pick -n origin/side');
  const trusted = [repo.oid('main'), repo.oid('origin/side')];
  for (const _ of ['derived', 'recorded']) {
    expect((await repo.assess({}, { trusted })).state).toBe('unreviewed');
    expect(await repo.states()).toEqual(['trusted a.js']);
  }
});

test.each([
  ['was trusted', async () => {}, []],
  ['was reviewed', (repo) => repo.landed('echo more >> a.js'), []],
  ['only the remote vouches for', async (repo) => repo.publish('echo unseen >> a.js'), ['z.js']],
])('there, a rename of a version that %s is judged by what led to it', async (_, before, owed) => {
  const repo = new Repository();
  const trusted = [repo.oid('HEAD')];
  await before(repo);
  await repo.landed('git mv a.js z.js');
  const { items } = await repo.assess(
    { scope: { kind: 'range', base: trusted[0], head: 'HEAD' } },
    { trusted },
  );
  expect(pathsOf(items.filter(({ verdict }) => verdict.state !== 'covered'))).toEqual(owed);
});
