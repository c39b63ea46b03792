import { expect, test } from 'vitest';
import { commit, repositoryOf, toolsOn } from './support.js';

test.each(['', '--object-format=sha256'])('each scope has its own two ends %s', async (init) => {
  const repo = repositoryOf({ 'a.js': 'first\n' }, init);
  for (const word of ['second', 'third']) {
    repo.write('a.js', `${word}\n`);
    commit(repo);
  }
  repo.run('echo staged > a.js; git add a.js; echo disk > a.js; echo Do it. > ../plan.md');
  const ends = async (scope) => {
    const { read, search } = await toolsOn(repo, { scope });
    const replies = [await read('a.js', { side: 'before' }), await read('a.js')];
    const words = replies.map((reply) => reply.split('\t')[1]);
    expect(await search(`^${words[1]}$`)).toBe(`a.js\n1\t${words[1]}`);
    return words.join(' to ');
  };
  expect(await ends({ kind: 'worktree' })).toBe('third to disk');
  expect(await ends({ kind: 'staged' })).toBe('third to staged');
  expect(await ends({ kind: 'commit', revision: 'HEAD^' })).toBe('first to second');
  expect(await ends({ kind: 'range', base: 'HEAD~2', head: 'HEAD' })).toBe('first to third');
  expect(await ends({ kind: 'plan', file: '../plan.md' })).toBe('third to disk');
});

test('an unreviewed commit is part of the change', async () => {
  const repo = repositoryOf({ 'a.js': 'pushed\n' });
  repo.run('echo owed > a.js; git commit -qam wip; echo disk > a.js');
  expect(await (await toolsOn(repo)).read('a.js', { side: 'before' })).toContain('pushed');
});

test('what was only on disk stays as it was, and none of it is put in the repository', async () => {
  const repo = repositoryOf({ 'a.js': 'old\n' });
  repo.run('echo edited > a.js; mkdir new; echo untracked > new/b.js');
  const objects = repo.run('git count-objects -v');
  const { read, search } = await toolsOn(repo);
  repo.run('echo later > a.js; rm -r new');
  expect(await read('a.js')).toContain('edited');
  expect(await search('untracked')).toBe('new/b.js\n1\tuntracked');
  expect(repo.run('git count-objects -v')).toBe(objects);
});

test('a review of some paths sees the other edits, but not the other untracked files', async () => {
  const repo = repositoryOf({ 'a.js': '', 'b.js': '' });
  repo.run('echo a > a.js; echo elsewhere > b.js; echo private > c.js');
  const { read, list } = await toolsOn(repo, { paths: ['a.js'] });
  expect(await read('b.js')).toContain('elsewhere');
  expect(await list('*.js')).toBe('a.js\nb.js');
});

test('a merge is read as it was resolved, and before that with its conflict', async () => {
  const repo = repositoryOf({ 'a.js': 'base\n' });
  repo.run('git switch -qc topic; echo theirs > a.js; git commit -qam theirs; git switch -q main');
  repo.run('git update-ref refs/remotes/origin/topic topic; echo ours > a.js');
  commit(repo);
  repo.run('git merge topic || true; echo resolved > a.js');
  const { read } = await toolsOn(repo);
  expect(await read('a.js')).toContain('resolved');
  expect(await read('a.js', { side: 'before' })).toMatch(/ours.*theirs/s);
});

test("the repository's attributes, settings and replaced objects change nothing", async () => {
  const repo = repositoryOf({ 'a.js': 'needle\n', '.gitattributes': '*.js binary\n' });
  repo.run(`git config color.ui always; git config grep.fullName true
    git replace "$(git rev-parse HEAD:a.js)" "$(echo other | git hash-object -w --stdin)"`);
  expect(await (await toolsOn(repo)).search('needle')).toBe('a.js\n1\tneedle');
});

test('a partial clone is searched as far as it goes, and says what it lacks', async () => {
  const repo = repositoryOf({ 'a.js': 'needle\n', 'far/b.js': 'needle too\n' });
  repo.run(`git config uploadpack.allowFilter true
    git clone -q --filter=blob:none --sparse "file://$PWD" ../partial`);
  repo.cwd = repo.path('../partial');
  const { read, search } = await toolsOn(repo);
  expect(await read('far/b.js')).toBe('error: far/b.js is not downloaded in this clone.');
  expect(await search('needle')).toBe(
    'a.js\n1\tneedle\nFiles that this clone has not downloaded were left out.',
  );
});
