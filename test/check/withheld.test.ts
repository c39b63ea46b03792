import { expect, test, vi } from 'vitest';
import { Withholding } from '../../src/check/withheld.js';
import { Repository } from './repository.js';

const settings = 'HOST=db.internal\nUSER=app\nPASSWORD=correct-horse\n';
const key = `-----BEGIN PRIVATE KEY-----\n${'A'.repeat(64)}\n-----END PRIVATE KEY-----\n`;
const megabyte = 1024 * 1024;

function withSettings() {
  const repo = new Repository();
  repo.write('../settings', settings);
  repo.run('printf ".env\\nnode_modules\\n" > .git/info/exclude');
  return repo;
}

async function withheld(repo, options) {
  const { items, setAside } = await repo.assess(options);
  return [...items, ...setAside].flatMap(({ change, withheld }) =>
    withheld ? `${withheld} ${change.path}` : [],
  );
}

const committed = 'cp ../settings src/prod.env; git add -A; git commit -qm x';

test.each([
  ['is ignored', 'cp ../settings src/.env'],
  ['lies at the top of an ignored folder', 'mkdir node_modules; cp ../settings node_modules/.env'],
  ['lies beside it, deep in a new folder', 'cp ../settings new/deep/.env'],
  [
    'is tracked, and has other content on disk',
    `${committed}; git push -q; git update-index --skip-worktree src/prod.env; : > src/prod.env`,
  ],
  [
    'was deleted long ago',
    `${committed}; git rm -q src/prod.env; git commit -qm y; git commit -q --allow-empty -m z; git push -q`,
  ],
  ['is only in the index', 'cp ../settings src/x.env; git add src/x.env; rm src/x.env'],
])('a copy of a secret file that %s is withheld', async (_, script) => {
  const repo = withSettings();
  repo.run(
    `mkdir -p new/deep; ${script}; cp ../settings new/deep/copy; echo A=1 > new/other; git add new/*/copy new/other`,
  );
  const found = await withheld(repo, { scope: { kind: 'staged' } });
  expect(found.filter((line) => line.includes('new/'))).toEqual(['secret new/deep/copy']);
});

test('a copy of a file that is no secret is shown', async () => {
  const repo = withSettings();
  repo.publish('cp ../settings one; cp ../settings gone');
  repo.publish('rm gone');
  repo.run('cp one two; cp one three');
  expect(await withheld(repo)).toEqual([]);
});

test('a secret is found before the first commit', async () => {
  const repo = withSettings();
  repo.run('git checkout -q --orphan new; cp ../settings .env; cp ../settings copy');
  expect(await withheld(repo)).toEqual(['secret copy']);
});

test('an old file is searched for only if it looks much like a secret', async () => {
  const repo = withSettings();
  repo.publish('echo "name: one" > old.yml');
  repo.run('echo "name: two" | tee old.yml src/.env > new.yml');
  expect(await withheld(repo)).toEqual(['secret new.yml']);
  const isWithheld = (...rest) =>
    repo.ask(({ git }) => new Withholding(git, [repo.oid('HEAD')]).of(repo.file('old.yml'), ...rest));
  expect([await isWithheld(), await isWithheld(false)]).toEqual(['secret', undefined]);
});

test('a template is a copy only once it has gained a credential', async () => {
  const repo = withSettings();
  repo.publish('cp ../settings .env; sed s/correct-horse// .env > .env.example');
  repo.run('echo MORE=1 >> .env.example; printf "HOST=db.internal\\nUSER=app\\n" > src/.env');
  expect(await withheld(repo)).toEqual([]);
  repo.run('cp .env .env.example');
  expect(await withheld(repo)).toEqual(['secret .env.example']);
  repo.publish('true');
  repo.run('echo MORE=1 >> .env.example');
  expect(await withheld(repo)).toEqual([]);
});

test('a key is withheld on either side of a change', async () => {
  const repo = new Repository();
  repo.write('was', key);
  repo.publish('true');
  repo.write('a.js', key);
  repo.run(
    'echo gone > was; echo x >> b.js; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),sub; mkdir sub',
  );
  expect(await withheld(repo)).toEqual(['secret a.js', 'secret was']);
});

test('past 1 MB an untracked file is too large, and a tracked one is shown', async () => {
  const repo = new Repository();
  for (const name of ['a.js', 'large', 'large.env', 'staged']) repo.write(name, 'x'.repeat(megabyte + 1));
  repo.write('fits', 'x;'.repeat(megabyte / 2));
  repo.run('git add staged');
  expect(await withheld(repo, { paths: ['.'] })).toEqual(['too-large large', 'secret large.env']);
});

test('only a text over 32 MB is too large to show, and only a file of up to 1 MB is a copy or has one', async () => {
  const repo = withSettings();
  const padded = (size) => settings.padEnd(size, '#');
  const files = { huge: padded(32 * megabyte + 1), large: padded(megabyte + 1), copy: padded(megabyte) };
  for (const [name, text] of Object.entries({ ...files, '.env': settings })) repo.write(name, text);
  repo.write('a.env', Buffer.alloc(32 * megabyte + 1));
  repo.run('git -c core.looseCompression=0 add huge large copy');
  expect(await withheld(repo, { scope: { kind: 'staged' } })).toEqual(['secret copy', 'too-large huge']);
});

test('a file that is like no secret is read once, unless there is a secret at hand to compare it with', async () => {
  const repo = new Repository();
  repo.publish('echo "run(1);" | tee code.js > secret.env');
  const [code, secret] = [repo.file('code.js'), repo.file('secret.env')];
  await repo.ask(async ({ git }) => {
    const read = vi.spyOn(git, 'read');
    for (const _ of [1, 2]) expect(await new Withholding(git, []).of(code)).toBeUndefined();
    expect(read).toHaveBeenCalledTimes(1);
    expect(await new Withholding(git, [], [secret]).of(code)).toBe('secret');
    expect(await new Withholding(git, []).of({ ...secret, version: 'absent' })).toBeUndefined();
  });
});

test('an original is found under a name that is not UTF-8, and a new link is no copy', async () => {
  const repo = withSettings();
  repo.run(
    String.raw`mkdir -p new/deep; cp ../settings new/deep/$'\xe9.env'; cp ../settings new/deep/copy; ln -s a.js link`,
  );
  expect(await withheld(repo)).toEqual(['secret new/deep/copy', 'secret new/deep/\xe9.env']);
});

test('a history that cannot be read is unavailable', async () => {
  const repo = withSettings();
  repo.run('cp ../settings copy');
  repo.beforeGit('*--diff-filter=D*', 'exit 1');
  await expect(withheld(repo)).rejects.toMatchObject({ kind: 'unavailable' });
});

test('a treeless clone is searched as far as it has trees', async () => {
  const repo = withSettings();
  for (const line of ['one', 'two']) repo.publish(`echo ${line} >> a.js`);
  repo.run(`git -C ../origin.git config uploadpack.allowFilter true
    git clone -q --filter=tree:0 file://${repo.root}/origin.git ../thin; cd ../thin; cp ../settings .env; cp .env copy`);
  repo.cwd = repo.path('../thin');
  expect(await withheld(repo)).toEqual(['secret .env', 'secret copy']);
});

test('a bare repository has only its commits to search', async () => {
  const repo = withSettings();
  repo.publish('cp ../settings prod.env');
  repo.publish('cp prod.env copy');
  const file = repo.file('copy');
  const options = { cwd: repo.path('../origin.git') };
  expect(await repo.ask(({ git }) => new Withholding(git, ['HEAD']).of(file), options)).toBe('secret');
});
