import { expect, test, vi } from 'vitest';
import { assess } from '../../src/check/assess.js';
import { decideCommit } from '../../src/check/decide.js';
import { pairByContent } from '../../src/check/renames.js';
import { secretsInFolder, secretsOnDisk } from '../../src/check/secret-files.js';
import { Withholding } from '../../src/check/withheld.js';
import { currentBase } from '../../src/check/work.js';
import { Repository } from './repository.js';

/* What a check does not have to do, and what it can do without. */

const megabyte = 1024 * 1024;

test('a satisfied worktree is judged once, on one base, if the index holds nothing else', async () => {
  const repo = new Repository();
  repo.run('echo x >> a.js; git add a.js; echo x >> b.js');
  await repo.look();
  await repo.ask(async (session) => {
    const [judged, bases] = [vi.spyOn(session.loader, 'evidenceFor'), vi.spyOn(session.history, 'baseOf')];
    expect((await assess(session)).staleInIndex).toEqual([]);
    expect([judged.mock.calls.map(([changes]) => changes.length), bases.mock.calls.length]).toEqual([[2], 1]);
  });
});

test('a base that could not be worked out ahead is tried again', async () => {
  await new Repository().ask(async (session) => {
    vi.spyOn(session.history, 'baseOf').mockRejectedValueOnce(new Error('HEAD has moved'));
    expect((await assess(session)).state).toBe('satisfied');
  });
});

test('debt under a commit is judged with it, and a part needs no worktree', async () => {
  const repo = new Repository();
  repo.commit('echo owed >> a.js');
  const { files } = await repo.ask(async (session) => {
    const base = await currentBase(session);
    const [{ before, after }] = base.debt.changes();
    const under = await decideCommit(session, {
      base,
      changes: [{ path: 'a.js', before: after, after: before }],
    });
    expect(under.files).toMatchObject([{ isDebt: true, mayCommit: true }]);
    return decideCommit(session, { base, changes: [], withAllDebt: true });
  });
  expect(files).toMatchObject([{ isPending: false, mayCommit: true }]);
});

test('a reviewed version can be read though git never had it', async () => {
  const repo = new Repository();
  repo.run('echo x >> a.js');
  await repo.look();
  const oid = repo.file('a.js').version.slice(7);
  expect(await repo.ask(({ git }) => git.info(oid))).toMatchObject({ type: 'blob' });
});

test('no rename is sought from a file whose content is missing, nor without a deletion', async () => {
  const repo = new Repository();
  const gone = [{ path: 'gone.js', version: `100644:${'1'.repeat(40)}` }];
  const pairing = () => repo.ask(({ git }) => pairByContent(git, gone, [repo.file('a.js')]));
  expect(await repo.gitCalls(async () => expect(await pairing()).toEqual(new Map()))).not.toContain(
    'diff-tree',
  );
  repo.run('echo "x();" > new.js');
  expect((await repo.gitCalls(() => repo.assess())).filter((name) => name === 'update-index')).toHaveLength(
    1,
  );
});

test('a file over 1 MB that can be shown is not read to see whether it is a secret', async () => {
  const repo = new Repository();
  repo.write('least', Buffer.alloc(megabyte + 1));
  repo.write('most', Buffer.alloc(32 * megabyte));
  repo.run('git -c core.looseCompression=0 add -A');
  await repo.ask(async ({ git }) => {
    const read = vi.spyOn(git, 'read');
    for (const name of ['least', 'most'])
      expect(await new Withholding(git, []).of(repo.file(name))).toBeUndefined();
    expect(read).not.toHaveBeenCalled();
  });
});

test('secrets on disk are those with such a name, in any bytes, and a bare repository has none', async () => {
  const repo = new Repository();
  repo.run(String.raw`echo K=1 > src/$'\xe9.env'`);
  const found = (git) => ['src/', 'missing/'].map((folder) => secretsInFolder(git, folder));
  expect(await repo.ask(async ({ git }) => found(git))).toEqual([
    [{ size: 4, bytes: Buffer.from('K=1\n') }],
    [],
  ]);
  const inBare = () => repo.ask(({ git }) => secretsOnDisk(git), { cwd: repo.path('../origin.git') });
  expect(await repo.gitCalls(async () => expect(await inBare()).toEqual([]))).not.toContain('ls-files');
});
