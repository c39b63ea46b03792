import { expect, test } from 'vitest';
import { asInFetchHead, isLocalClone } from '../../src/git/remotes.js';
import { Repository } from './repository.js';

test.each([
  ['a clone', '../box', 'true', ['a.js']],
  ['its git directory', '../box/.git', 'true', ['a.js']],
  ['its URL', 'file://$PWD/../box', 'true', ['a.js']],
  ['a clone that is then deleted', '../box', 'rm -rf ../box', ['a.js']],
  ['a bare repository', '../bare.git', 'true', []],
  ['a bare repository that is then unmounted', '../bare.git', 'rm -rf ../bare.git', []],
])('work that is fetched from %s on this disk', async (_, url, then, owed) => {
  const repo = new Repository();
  repo.run(`git clone -q . ../box; (cd ../box; echo x >> a.js; git commit -qam x); git clone -q --bare ../box ../bare.git
    git remote add other "${url}"; git fetch -q other; git merge -q --ff-only other/main; ${then}`);
  expect(await repo.stopsPush()).toEqual(owed);
});

test("the clone's own origin is trusted, though it is a clone", async () => {
  const repo = new Repository();
  repo.run(`git clone -q . ../box; (cd ../box; echo x >> a.js; git commit -qam x); git remote add spare ../origin.git
    git remote set-url origin ../box; git fetch -q --all; git merge -q --ff-only origin/main`);
  expect(await repo.stopsPush()).toEqual([]);
});

test.each(['git@example.com:team/app', 'https://example.com/app', 'ssh://example.com/app'])(
  '%s is no local clone',
  (url) => {
    expect(isLocalClone(url, '/')).toBe(false);
  },
);

test.each([
  ['https://me:token@example.com/app.git/', 'https://example.com/app'],
  ['git@example.com:team/app.git', 'example.com:team/app'],
  ['/srv/a@b/app', '/srv/a@b/app'],
])('FETCH_HEAD calls %s %s', (url, name) => {
  expect(asInFetchHead(url)).toBe(name);
});

function narrow() {
  const repo = new Repository();
  repo.run('git remote set-branches origin main');
  repo.teammate('git switch -qc topic; echo theirs >> b.js');
  return repo;
}

test('a branch that a single-branch clone fetches by name is trusted, also after the next fetch', async () => {
  const repo = narrow();
  repo.run('git fetch -q origin topic; git switch -qc topic FETCH_HEAD');
  expect(await repo.stopsPush()).toEqual([]);
  repo.run('git fetch -q');
  expect(await repo.stopsPush()).toEqual([]);
});

test.each([
  ['a path that is no remote', 'git fetch -q ../mate topic'],
  ['a clone that is a remote', 'git remote add -t none box ../mate; git fetch -q box topic'],
  ['a pull ref', 'git -C ../origin.git update-ref refs/pull/1/head topic; git fetch -q origin pull/1/head'],
])('what is fetched by name from %s is not', async (_, fetch) => {
  const repo = narrow();
  repo.run(`${fetch}; git switch -qc topic FETCH_HEAD`);
  expect(await repo.stopsPush()).toEqual(['b.js']);
});

test("others' work is trusted whether or not git has seen the result, and is not called reviewed", async () => {
  const repo = new Repository();
  repo.teammate('git switch -qc theirs; sed -i 1s/.*/top/ a.js');
  repo.publish('echo mine >> a.js');
  repo.run('git diff origin/theirs~ origin/theirs | git apply');
  expect(await repo.states()).toEqual(['trusted a.js']);
  repo.run('rm -rf .git/review-gate/records .git/review-gate/index');
  expect(await repo.states()).toEqual(['trusted a.js']);
});

test('a trusted change that was merged and then reverted needs a review to come back', async () => {
  const repo = new Repository();
  repo.teammate('git switch -qc theirs; sed -i 1s/.*/top/ a.js');
  repo.run('git cherry-pick -n origin/theirs');
  expect(await repo.states()).toEqual(['trusted a.js']);
  repo.run('git reset -q --hard origin/theirs');
  repo.publish('git revert -n HEAD');
  repo.run('git cherry-pick -n origin/theirs');
  expect(await repo.states()).toEqual(['unreviewed a.js']);
});

test("others' rename is followed onto a file that has changed since", async () => {
  const repo = new Repository();
  repo.teammate('git switch -qc theirs; git mv a.js z.js; sed -i 1s/.*/top/ z.js');
  repo.publish('echo mine >> a.js');
  repo.run('git cherry-pick origin/theirs');
  expect(await repo.stopsPush()).toEqual([]);
});

const notedIn = (repo) => JSON.parse(repo.read('.git/review-gate/fetched.json')).tips;
const configCalls = async (repo) =>
  (await repo.gitCalls(() => repo.ask(({ trust }) => trust.tips()))).filter((name) =>
    /config|remote/.test(name),
  );

test('each branch that is fetched by name is noted once, and its remote is asked for only then', async () => {
  const repo = narrow();
  repo.teammate('git switch -qc other; echo theirs >> a.js');
  repo.run('git fetch -q origin topic other main');
  expect(await configCalls(repo)).not.toEqual([]);
  expect(notedIn(repo).map(([name]) => name)).toEqual(['origin/topic', 'origin/other']);
  expect(await configCalls(repo)).toEqual([]);
});

test('a tracked branch is trusted only as far as its ref says', async () => {
  const repo = new Repository();
  repo.teammate('echo theirs >> a.js');
  repo.run('git merge -q origin/main; git update-ref refs/remotes/origin/main HEAD~');
  expect(await repo.stopsPush()).toEqual(['a.js']);
});

test('the trusted tips are those of the remotes, and nothing else', async () => {
  const repo = new Repository();
  repo.run('git remote add spare ../origin.git; git fetch -q spare');
  const tips = (options) => repo.ask(({ trust }) => trust.tips(), options);
  expect((await repo.gitCalls(tips)).filter((name) => name === 'rev-parse')).toHaveLength(1);
  repo.run('rm .git/review-gate/baseline.json; git init -q ../empty');
  expect([await tips(), await tips({ cwd: repo.path('../empty') })]).toEqual([[repo.oid('HEAD')], []]);
});
