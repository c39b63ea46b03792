import { expect, test } from 'vitest';
import { digest } from '../../../src/platform/digest.js';
import { commit, repositoryOf, toolsOn } from './support.js';

const token = (seed: string) =>
  `ghp_${seed}${Buffer.from(digest(seed), 'hex').toString('base64').replace(/\W/g, '').slice(0, 35)}`;
const key = (seed: string) =>
  `-----BEGIN ${'PRIVATE'} KEY-----\n${seed}${digest(seed)}\n-----END ${'PRIVATE'} KEY-----\n`;

test('nothing that is ignored, set aside or withheld is read or found', async () => {
  const repo = repositoryOf({
    '.gitignore': 'ignored\n',
    '.env': 'KEY=hunter2-tracked\n',
    'edited/.env': 'KEY=hunter2-before\n',
    'a.js': 'KEY=visible\n',
  });
  repo.write('ignored', 'KEY=hunter2-ignored\n');
  repo.write('edited/.env', 'KEY=hunter2-edited\n');
  repo.write('.env.local', 'KEY=hunter2-untracked\n');
  repo.write('notes.md', 'KEY=hunter2-exempt\n');
  repo.write('dump.sql', 'KEY=hunter2-large\n'.repeat(70_000));
  repo.run('ln -s ignored link; ln -s .. up');
  const { folder, read, search, list } = await toolsOn(repo);

  const names =
    '.env .ENV ./.env/ edited/.env ignored .env.local notes.md dump.sql link up/repo/ignored ../repo/ignored .git/config';
  for (const name of [...names.split(' '), repo.path('ignored')]) {
    for (const side of ['before', 'after'])
      expect(await read(name, { side })).not.toMatch(/hunter2|\[core\]/);
  }
  expect(await read('.env')).toBe('error: .env is withheld, as a likely secret.');
  expect(await search('KEY')).toBe('a.js\n1\tKEY=visible');
  expect(await search('\\d\\W')).toBe('No matches.');
  expect(await list()).not.toMatch(/ignored|local|notes|dump/);
  // Nor is a copy of any left lying in the server's folder.
  const stored = repo.run(
    `cd '${folder}'; rm objects/info/alternates; git cat-file --batch-all-objects --batch`,
  );
  expect(stored).not.toContain('hunter2');
});

test('a secret file is withheld under a new name and as a copy, changed or not', async () => {
  const settings = (name: string) => `${name}_HOST=hunter2\n${name}_PORT=1\n`;
  const repo = repositoryOf({
    '.gitignore': '.env.local\n',
    '.env': settings('OLD'),
    'copy.txt': settings('LOCAL'),
    'fine.txt': 'FINE_HOST=visible\n',
  });
  repo.write('.env.local', settings('LOCAL'));
  repo.run('git mv .env moved.txt');
  commit(repo);
  repo.run('cp copy.txt new.txt; git add new.txt; echo x > a.js');
  const { read, search } = await toolsOn(repo, { paths: ['a.js'] });
  for (const name of ['moved.txt', 'copy.txt', 'new.txt']) {
    expect(await read(name)).toBe(`error: ${name} is withheld, as a likely secret.`);
  }
  expect(await search('HOST')).toBe('fine.txt\n1\tFINE_HOST=visible');
});

test('a credential is masked in what is read and in what is found', async () => {
  const { read, search } = await toolsOn(repositoryOf({ 'a.js': `one\nconst auth = "${token('a')}";\n` }));
  expect(await read('a.js', { from: 2 })).toBe('a.js, lines 2-2 of 2:\n2\tconst auth = "[secret]";');
  expect(await search('auth.*;')).toBe('a.js\n2\tconst auth = "[secret]";');
});

test('no search tells two secrets apart', async () => {
  const patterns = [
    'ghp_a',
    '(?i)GHP_A',
    '"\\w{4}[a]',
    // Each would match the masked line, in a file that only a right guess brings up.
    'secret|ghp_a',
    '\\[secret\\]|ghp_a',
    'ghp_a|"\\[',
    'secret\\\\ 1|ghp_a',
    '\ufffd|ghp_a',
    'xff|ghp_a',
    'wide|@',
    // Each would be slow only on a right guess.
    'ghp_a(\\w*)*!',
    'KEY=a(\\w*)*!',
    'KEY=a',
    '^a\\w{60}',
  ];
  const replies = async (seed: string) => {
    const { search } = await toolsOn(
      repositoryOf({
        'a.js': Buffer.from(`auth("${token(seed)}");\n// [secret 1] \xff\n`, 'latin1'),
        '.env': `KEY=${seed.repeat(60)}\n`,
        'server.pem': key(seed),
        'wide.ini': Buffer.from(
          `\ufeffwide\npassword = "${seed === 'a' ? '@' : '#'}x7Kq2mZp9Lw4Rt"\n`,
          'utf16le',
        ),
      }),
    );
    const all = [];
    for (const pattern of patterns) all.push([pattern, await search(pattern)]);
    return all;
  };
  expect(await replies('a')).toEqual(await replies('b'));
});
