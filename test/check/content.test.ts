import { expect, test } from 'vitest';
import { contentOf, isAtHand, sampleBlob, sampleEdit, storeEdits } from '../../src/check/content.js';
import { Repository } from './repository.js';

const megabyte = 1024 * 1024;

/** The git commands that some work starts, beside those that open the repository and read objects. */
async function withCalls(repo: Repository, work) {
  let result: unknown;
  const calls = await repo.gitCalls(async () => {
    result = await repo.ask(({ git }) => work(git));
  });
  const rest = calls.filter((name) => name !== 'rev-parse');
  return [result, rest.filter((name, index) => name !== 'cat-file' || rest.indexOf(name) < index)];
}

test.each([
  ['git has', 'echo new > a.js; git add a.js; echo later > a.js', 'new\n', []],
  ['is only on disk', 'echo new > a.js', 'new\n', []],
  [
    'is on disk with other line ends',
    'printf "new\\r\\n" > a.js; git config core.autocrlf true',
    'new\n',
    ['update-index'],
  ],
  ['has been edited since', 'echo later > a.js', undefined, ['update-index']],
  ['is gone', 'rm a.js', undefined, []],
])('the content of a version that %s', async (_, script, text, calls) => {
  const repo = new Repository();
  repo.run(script);
  const file = { path: 'a.js', version: `100644:${repo.run('echo new | git hash-object --stdin')}` };
  expect(await withCalls(repo, async (git) => (await contentOf(git, file))?.toString())).toEqual([
    text,
    calls,
  ]);
});

test('a link has no content, nor has a file over 8 MB, on disk or in git', async () => {
  const repo = new Repository();
  repo.write('fits', Buffer.alloc(8 * megabyte));
  repo.write('large', Buffer.alloc(8 * megabyte + 1));
  const link = { path: 'a.js', version: `120000:${repo.oid('HEAD:a.js')}` };
  const files = [repo.file('fits'), repo.file('large'), link];
  const sizes = (git) => Promise.all(files.map(async (file) => (await contentOf(git, file))?.length));
  for (const script of ['true', 'git add -A']) {
    repo.run(script);
    expect(await withCalls(repo, sizes)).toEqual([[8 * megabyte, undefined, undefined], []]);
  }
});

test('only what git lacks is stored, and a bare repository has nothing on disk', async () => {
  const repo = new Repository();
  expect(await withCalls(repo, (git) => storeEdits(git, [repo.file('a.js')]))).toEqual([undefined, []]);
  const bare = { cwd: repo.path('../origin.git') };
  expect(await repo.ask(async ({ git }) => isAtHand(git, { path: 'HEAD' }), bare)).toBe(false);
});

test('a file of up to 32 MB is read whole, and a larger one only at its start', async () => {
  const repo = new Repository();
  const size = 32 * megabyte;
  repo.write('fits', Buffer.alloc(size));
  repo.write('huge', Buffer.alloc(size + 1));
  const [fits, huge] = [repo.file('fits'), repo.file('huge')];
  const lengthOf = (read, file) => repo.ask(async ({ git }) => (await read(git, file))?.bytes.length);
  expect(await lengthOf(sampleBlob, huge)).toBeUndefined();
  expect([await lengthOf(sampleEdit, fits), await lengthOf(sampleEdit, huge)]).toEqual([size, 64 * 1024]);
  repo.run('git -c core.looseCompression=0 add huge');
  expect(await lengthOf(sampleBlob, huge)).toBeLessThan(megabyte);
});

test('a small blob costs no process, and what is absent or not wanted is not read', async () => {
  const repo = new Repository();
  repo.run('echo x >> b.js');
  const samples = (git) =>
    Promise.all([
      sampleEdit(git, repo.file('a.js')),
      sampleEdit(git, { path: 'a.js', version: 'absent' }),
      ...['a.js', 'b.js'].map((name) => sampleEdit(git, repo.file(name), () => false)),
    ]);
  const bytes = Buffer.from(repo.read('a.js'));
  expect(await withCalls(repo, samples)).toEqual([
    [{ size: bytes.length, bytes }, undefined, undefined, undefined],
    [],
  ]);
});
