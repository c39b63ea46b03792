import { expect, test } from 'vitest';
import { pathsOf, Repository } from './repository.js';

function edited() {
  const repo = new Repository();
  repo.run('echo x >> a.js; echo x >> src/c.js; echo x > src2.js; echo x > Café.js; ln -s repo ../link');
  return repo;
}

const selected = async (repo, ...paths) => pathsOf((await repo.assess({ paths })).items);
const café = Buffer.from('Café.js').toString('latin1');

test('a path selects itself and what is under it, from where the user stands', async () => {
  const repo = edited();
  expect(await selected(repo, 'src', 'a.js')).toEqual(['a.js', 'src/c.js']);
  expect(await selected(repo, 'b.js')).toEqual([]);
  repo.cwd = repo.path('src');
  expect(await selected(repo, 'c.js')).toEqual(['src/c.js']);
  for (const all of [['..'], []]) expect(await selected(repo, ...all)).toHaveLength(4);
});

test('a link is followed as far as the top', async () => {
  const repo = edited();
  expect(await selected(repo, '../link/src')).toEqual(['src/c.js']);
});

test('a file that is gone may be named, as a change or as debt', async () => {
  const repo = new Repository();
  repo.commit('rm a.js');
  repo.run('git rm -q b.js');
  expect(await selected(repo, 'a.js', 'b.js')).toEqual(['a.js', 'b.js']);
});

test('case and Unicode form count, unless git has found that they do not', async () => {
  const repo = edited();
  const decomposed = 'Café.js'.normalize('NFD');
  repo.run('git config core.ignoreCase false; git config core.precomposeUnicode false');
  for (const name of ['SRC', decomposed]) await expect(selected(repo, name)).rejects.toThrow('neither');
  repo.run('git config core.ignoreCase yes; git config core.precomposeUnicode on');
  expect(await selected(repo, 'SRC', decomposed)).toEqual([café, 'src/c.js']);
});

test.each([
  ['..', '".." is outside the repository.', undefined],
  ['../origin.git/HEAD', '"../origin.git/HEAD" is outside the repository.', undefined],
  ['nothing', '"nothing" is neither a file nor a change.', 'Paths count from the current folder.'],
  ['out', '"out" holds no file that git knows.', expect.stringContaining('ignored or empty')],
])('%s is an error', async (name, message, remedy) => {
  const repo = edited();
  repo.run('echo out > .git/info/exclude; mkdir out; echo x > out/x');
  await expect(selected(repo, name)).rejects.toMatchObject({ kind: 'usage', message, remedy });
});

test('an untracked file may be named in a scope that lacks it', async () => {
  const repo = edited();
  expect((await repo.assess({ scope: { kind: 'staged' }, paths: ['src2.js'] })).items).toEqual([]);
});

test('files are listed only for a path that names no change', async () => {
  const repo = new Repository();
  repo.run('echo x >> a.js; echo x >> src/c.js');
  const listings = async (...paths) =>
    (await repo.gitCalls(() => selected(repo, ...paths))).filter((name) => /ls-files|config/.test(name));
  expect(await listings()).toEqual([]);
  expect(await listings('a.js')).toEqual(['config']);
  expect(await listings('b.js', 'README.md')).toEqual(['config', 'ls-files']);
});
