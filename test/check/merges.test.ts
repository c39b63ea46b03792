import { expect, test } from 'vitest';
import { Repository } from './repository.js';

function withOldBranch() {
  const repo = new Repository();
  repo.publish('git switch -qc old; echo more >> README.md');
  repo.publish('git switch -q main; echo fix >> a.js');
  return repo;
}

test.each([
  ['merging an older branch', 'git merge -q --no-edit old'],
  ['merging it the other way round', 'git switch -q old; git merge -q --no-edit main'],
  [
    'an octopus',
    'git switch -qc other old~; git commit -q --allow-empty -m x; git switch -q main; git merge -q --no-edit old other',
  ],
])('%s does not erase the dropping of a fix', async (_, merge) => {
  const repo = withOldBranch();
  repo.commit('sed -i /fix/d a.js');
  repo.run(merge);
  expect(await repo.stopsPush()).toEqual(['a.js']);
  expect((await repo.look({ scope: { kind: 'commit', revision: 'HEAD' } })).lines).toEqual(['-fix']);
  expect(await repo.stopsPush()).toEqual([]);
});

test('pulling a branch after taking its side of a conflict does not erase what that dropped', async () => {
  const repo = new Repository();
  repo.publish('git switch -qc topic; sed -i 20s/.*/mine/ a.js');
  repo.publish('git switch -q main; sed -i "1s/.*/fix/; 20s/.*/theirs/" a.js');
  repo.run(`git switch -q topic; git rebase main || { git checkout --theirs a.js; git add a.js; git rebase --continue; }
    git pull -q --no-rebase --no-edit origin topic`);
  expect(await repo.stopsPush()).toEqual(['a.js']);
});

test.each(['git merge -q --no-edit side', 'git switch -q side; git merge -q --no-edit main'])(
  'debt from before the sides parted is settled by a review on one of them: %s',
  async (merge) => {
    const repo = new Repository();
    repo.commit('echo owed >> a.js');
    repo.commit('git switch -qc side; echo more >> README.md');
    await repo.landed('git switch -q main; echo later >> a.js');
    repo.run(merge);
    expect(await repo.stopsPush()).toEqual([]);
  },
);

test('debt from before the sides parted stays if neither has settled it', async () => {
  const repo = new Repository();
  repo.commit('echo owed >> a.js');
  repo.commit('git switch -qc side; echo more >> README.md');
  repo.run('git switch -q main; git commit -q --allow-empty -m other; git merge -q --no-edit side');
  expect(await repo.stopsPush()).toEqual(['a.js']);
});

test('a conflict that is left as git made it is owed, also after another merge', async () => {
  const repo = withOldBranch();
  repo.publish('git switch -qc gone main; git rm -q b.js');
  repo.publish('git switch -q main; echo kept >> b.js');
  repo.commit('git merge gone || true');
  expect(await repo.stopsPush()).toEqual(['b.js']);
  repo.run('git merge -q --no-edit old');
  expect(await repo.stopsPush()).toEqual(['b.js']);
});

test('an exempt edit that a merge turns into code is a change', async () => {
  const repo = new Repository();
  repo.publish('seq 100 120 > notes.md');
  repo.publish('git switch -qc code; git mv notes.md run.sh; sed -i 1s/.*/top/ a.js');
  repo.publish('git switch -q main; echo end >> a.js');
  repo.commit('echo unread >> notes.md');
  repo.run('git merge -q --no-edit code');
  expect(await repo.stopsPush()).toEqual(['run.sh']);
});

function withDriver(driver: string, ours: string, scope = '') {
  const repo = new Repository();
  repo.publish(`echo 'a.js merge=mine' > .gitattributes; git config ${scope} merge.mine.driver '${driver}'`);
  repo.publish('git switch -qc theirs; sed -i 1s/.*/theirs/ a.js');
  repo.publish(`git switch -q main; sed -i ${ours} a.js`);
  return repo;
}

test.each([
  ['writes a line of its own', 'echo INVENTED > %A', ''],
  ['keeps our side, and is set for the user', 'true', '--global'],
])('a merge driver that %s needs a review', async (_, driver, scope) => {
  const repo = withDriver(driver, '20s/.*/ours/', scope);
  repo.run('git merge -q --no-edit theirs');
  expect(await repo.stopsPush()).toEqual(['a.js']);
});

test("a merge driver that gives git's own result needs none", async () => {
  const repo = withDriver('git merge-file %A %O %B', '20s/.*/ours/');
  repo.run('git merge -q --no-edit theirs');
  expect(await repo.stopsPush()).toEqual([]);
});

test('the review of a resolution holds, though a driver names temporary files in its markers', async () => {
  const repo = withDriver('git merge-file %A %O %B', '1s/.*/ours/');
  await repo.landed('git merge theirs || true; (echo both; seq 2 20) > a.js; git add a.js');
  expect(await repo.stopsPush()).toEqual([]);
});

test('a rebase through a driver that adds a line needs a review', async () => {
  const repo = new Repository();
  repo.publish(
    `echo 'a.js merge=mine' > .gitattributes; git config merge.mine.driver 'git merge-file %A %O %B; echo INVENTED >> %A'`,
  );
  await repo.landed('sed -i 10s/.*/mine/ a.js');
  repo.teammate('sed -i 1s/.*/top/ a.js');
  repo.run('git rebase -q origin/main');
  expect(await repo.stopsPush()).toEqual(['a.js']);
});

test('an octopus keeps the debt from before its sides parted, with no search for where they did', async () => {
  const repo = new Repository();
  repo.commit('echo owed >> a.js');
  for (const name of ['one', 'two']) repo.commit(`git switch -qc ${name} main; echo x > ${name}.md`);
  repo.commit('git switch -q main; echo x >> README.md');
  repo.run('git merge -q --no-edit one two');
  const calls = await repo.gitCalls(async () => expect(await repo.stopsPush()).toEqual(['a.js']));
  expect(calls).not.toContain('merge-base');
});

test('a file that both sides have edited as prose is no change, and is not searched for renames', async () => {
  const repo = new Repository();
  repo.publish('seq 9 > notes.md');
  repo.publish('git switch -qc side; git mv notes.md new.md; sed -i 1s/.*/top/ new.md');
  repo.publish('git switch -q main; echo end >> notes.md');
  repo.run('git merge -q --no-commit side');
  const calls = await repo.gitCalls(async () => expect(await repo.states()).toEqual([]));
  expect(calls.filter((name) => name === 'diff-tree')).toHaveLength(2);
});
