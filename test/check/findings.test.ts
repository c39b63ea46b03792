import { expect, test, vi } from 'vitest';
import { decideLanding } from '../../src/check/decide.js';
import { followingFindings, movedFindings, trailsOf } from '../../src/check/findings.js';
import { currentBase } from '../../src/check/work.js';
import { digest } from '../../src/platform/digest.js';
import { blocker, Repository } from './repository.js';

async function blocked(script = 'echo FAULT >> a.js') {
  const repo = new Repository();
  repo.run(script);
  await repo.look({ raises: [blocker()] });
  return repo;
}

test.each([
  ['keeps its line', 'sed -i 1s/.*/top/ a.js'],
  ['keeps its line, laid out anew and elsewhere', 'git checkout -q a.js; sed -i "3a   FAULT" a.js'],
  ['goes on in the same place', 'sed -i s/FAULT/OTHER/ a.js'],
  ['follows a push', 'git commit -qam x; git push -q; sed -i 1s/.*/comment/ a.js'],
  ['follows a rename', 'mv a.js z.js; echo x >> z.js'],
  ['is made in another worktree', 'git worktree add -q ../w; (echo top; cat a.js) > ../w/a.js'],
])('a finding follows to work that %s', async (_, script) => {
  const repo = await blocked();
  repo.run(script);
  if (repo.exists('../w')) repo.cwd = repo.path('../w');
  expect((await repo.look()).open).toEqual(['Fault']);
  expect(await repo.stopsCommit('worktree')).not.toEqual([]);
});

test.each([
  ['a new file', 'printf "top\\nFAULT\\n" > z.js', 'z.js', 2],
  ['another file', 'sed -i "3a FAULT" b.js', 'b.js', 4],
])('a finding follows its line into %s, once its own file is restored', async (_, script, file, line) => {
  const repo = await blocked('echo FAULT >> a.js; seq 100 110 >> a.js');
  repo.run(`git checkout -q a.js; ${script}; echo 105 >> src/c.js`);
  expect((await repo.look()).open).toEqual(['Fault']);
  expect(await repo.stopsCommit('worktree')).toEqual([file]);
  expect((await repo.records('review')).at(-1).findings).toMatchObject([{ path: file, line }]);
});

test.each([
  ['is mild', { severity: 'nit' }, async () => {}],
  ['names no line', { line: undefined }, async () => {}],
  [
    'was resolved',
    {},
    async (repo) => {
      repo.run('sed -i s/FAULT/fixed/ a.js');
      await repo.look({ resolves: true });
    },
  ],
])('one that %s does not', async (_, finding, then) => {
  const repo = new Repository();
  repo.run('echo FAULT >> a.js');
  await repo.look({ raises: [{ ...blocker(), ...finding }] });
  await then(repo);
  repo.run('git checkout -q a.js; sed -i "3a FAULT" b.js');
  expect((await repo.look()).open).toEqual([]);
});

test('a finding on a deletion follows for as long as the line stays out', async () => {
  const repo = await blocked('sed -i 10d a.js');
  repo.run('git commit -qam x; git push -q; sed -i 1s/.*/top/ a.js');
  expect((await repo.look()).open).toEqual(['Fault']);
});

test('a stashed finding holds no other work on its file, and is there again with its code', async () => {
  const repo = await blocked();
  repo.run('git stash -q; sed -i 1s/.*/hotfix/ a.js');
  expect(await repo.look({ resolves: true })).toEqual({ lines: ['-1', '+hotfix'], open: [] });
  expect(await repo.stopsCommit()).toEqual([]);
  repo.run('git commit -qam hotfix; git stash pop -q');
  expect(await repo.states()).toEqual(['findings a.js']);
});

test('the same place in another worktree is other work', async () => {
  const repo = await blocked();
  repo.run('git worktree add -q ../w; echo sound >> ../w/a.js');
  repo.cwd = repo.path('../w');
  expect(await repo.look()).toEqual({ lines: ['+sound'], open: [] });
});

test.each([
  ['a range', { scope: { kind: 'range', base: 'main', head: 'HEAD', isWhole: true } }],
  ['attest', { session: { trusted: [] }, scope: { kind: 'range', base: 'main', head: 'HEAD' } }],
])("nor does a finding of %s go by place, since that may be another's branch", async (_, options) => {
  const repo = new Repository();
  repo.commit('git switch -qc theirs; echo FAULT >> a.js');
  await repo.look({ ...options, raises: [blocker()] });
  repo.run('git switch -q main; echo sound >> a.js');
  expect((await repo.look()).open).toEqual([]);
});

test('a resolved finding does not stick, unless what the fix took out comes back', async () => {
  const repo = await blocked('echo FAULT >> a.js; echo sound >> a.js');
  repo.run('sed -i s/FAULT/fixed/ a.js');
  await repo.look({ resolves: true });
  repo.run('echo more >> a.js');
  expect((await repo.look()).open).toEqual([]);
  expect(await repo.states()).toEqual(['reviewed a.js']);
  repo.run('sed -i s/fixed/FAULT/ a.js');
  expect((await repo.look()).open).toEqual(['Fault']);
});

test('a route through a faulty version does not get past it, until a reviewer has been shown the finding', async () => {
  const repo = await blocked();
  repo.run(
    'sed -i s/FAULT/OTHER/ a.js; seq 100 130 >> a.js; git stash -q; echo FAULT >> a.js; git commit -qam x; git checkout -q stash -- a.js',
  );
  await repo.look({ unaware: true });
  expect(await repo.states()).toEqual(['unreviewed a.js']);
  expect((await repo.look({ resolves: true })).open).toEqual(['Fault']);
  expect(await repo.states()).toEqual(['reviewed a.js']);
});

test('a clean review of the same faulty lines, from before the finding, does not outweigh it', async () => {
  const repo = new Repository();
  repo.run('echo FAULT >> a.js; sed -i 1s/.*/top/ a.js');
  await repo.look();
  repo.run('git stash -q; echo FAULT >> a.js');
  await repo.look({ raises: [blocker()], again: true });
  repo.run('git checkout -q a.js; git stash pop -q');
  expect(await repo.stopsCommit()).toEqual(['a.js']);
});

test('a finding on later work does not hold the commit that it was built on', async () => {
  const repo = new Repository();
  await repo.landed('echo sound >> a.js');
  repo.run('echo FAULT >> a.js');
  await repo.look({ raises: [blocker()] });
  expect(await repo.stopsPush()).toEqual([]);
});

test('a checkpoint and its fix stay covered through a rebase', async () => {
  const repo = await blocked();
  repo.commit();
  repo.run('sed -i s/FAULT/fixed/ a.js');
  await repo.look({ resolves: true });
  repo.commit();
  await repo.landed('echo more >> a.js');
  repo.teammate('sed -i 1s/.*/top/ a.js');
  repo.run('git rebase -q origin/main');
  expect(await repo.stopsPush()).toEqual([]);
});

test('a finding on a binary follows to its next version', async () => {
  const repo = new Repository();
  repo.write('logo.bin', Buffer.alloc(100, 1));
  await repo.look({ raises: [blocker('logo.bin')] });
  repo.write('logo.bin', Buffer.alloc(100, 2));
  expect((await repo.look()).open).toEqual(['Fault']);
});

test.each([
  ['as it is', 'true', ['a.js']],
  ['merged with other work', 'sed -i 1s/.*/top/ a.js', ['a.js']],
  ['with the fault taken out', 'sed -i s/FAULT/other/ a.js', []],
])('a change with a finding that lands %s', async (_, script, stopped) => {
  const repo = await blocked();
  repo.commit(`${script}; echo x >> b.js`);
  const [trunk, tip] = repo.run('git rev-parse origin/main HEAD').split('\n');
  const { refused } = await repo.ask((session) => decideLanding(session, trunk, tip));
  expect(refused.map(({ change }) => change.path)).toEqual(stopped);
});

const trailsIn = (repo) =>
  repo.ask(async (session) => trailsOf(session, 'a.js').map(({ finding }) => finding.title));

test("a finding that is not indexed by its path, as in format 1, is found in this worktree's last review", async () => {
  const repo = await blocked();
  await repo.look({ again: true, raises: [{ ...blocker(), title: 'Second' }] });
  expect(await trailsIn(repo)).toEqual(['Fault', 'Second', 'Fault']);
  const [{ id }] = (await repo.records('review')).slice(-1);
  repo.run(
    `find .git/review-gate/index -name '*-${digest('findings', 12)}-${id}' -delete; git worktree add -q ../w`,
  );
  const step = { path: 'a.js', from: '100644:1', to: '100644:2' };
  await repo.ask(async ({ records }) => records.add({ kind: 'derivation', steps: [step] }));
  expect(await trailsIn(repo)).toEqual(['Fault', 'Second']);
  repo.cwd = repo.path('../w');
  expect(await trailsIn(repo)).toEqual(['Fault']);
});

/** The findings that follow to the worktree's version of a file from HEAD's a.js, and how many blobs that read. */
const following = (repo, path = 'a.js') =>
  repo.ask(async (session) => {
    const from = { path: 'a.js', version: `100644:${repo.oid('HEAD:a.js')}` };
    const change = { path, before: from.version, after: repo.file(path).version };
    const { rules } = (await currentBase(session)).policy;
    const read = vi.spyOn(session.git, 'read');
    const findings = await followingFindings(session, change, rules, from);
    return [findings.map((found) => [found.path, ...(found.alsoOn ?? [])].join(' ')), read.mock.calls.length];
  });

test.each([
  ['a mild finding', { severity: 'nit' }, [], 'a.js', [[], 0]],
  [
    'one that a rule makes blocking',
    { severity: 'nit' },
    [{ paths: ['z.js'], blockOn: 'nit' }],
    'z.js',
    [['z.js z.js'], 1],
  ],
  [
    'one that is moved out from under a rule',
    {},
    [{ paths: ['a.js'], blockOn: 'nit' }],
    'z.js',
    [['z.js a.js'], 1],
  ],
  ['one that names another file', { file: 'other.js' }, [], 'z.js', [['other.js'], 1]],
])('whether and under which names %s follows', async (_, raised, rules, path, outcome) => {
  const repo = new Repository({ config: { rules } });
  repo.run('echo FAULT >> a.js');
  await repo.look({ raises: [{ ...blocker(), ...raised }] });
  repo.run(`(echo top; cat a.js) > ../next; mv ../next ${path}`);
  expect(await following(repo, path)).toEqual(outcome);
});

test('a finding does not follow to a version on which it was resolved, and is not looked for once a dispute has ended it', async () => {
  const repo = await blocked();
  repo.run('sed -i s/FAULT/fixed/ a.js');
  await repo.look({ resolves: true });
  const [raised, fixed] = await repo.records('review');
  repo.run('sed -i s/fixed/FAULT/ a.js');
  expect(await following(repo)).toEqual([['a.js'], 2]);
  const { id } = raised.findings[0];
  const resolve = (at, left) =>
    repo.ask(async ({ records }) =>
      records.add({ ...fixed, id: undefined, changes: [], resolved: [{ id, at, left }] }),
    );
  await resolve([repo.file('a.js')], fixed.resolved[0].left);
  expect(await following(repo)).toEqual([[], 2]);
  await resolve([], []);
  expect(await following(repo)).toEqual([[], 0]);
});

test('a finding that still holds its own file is not moved to a copy', async () => {
  const repo = await blocked();
  repo.run('sed -i "3a FAULT" b.js');
  expect((await repo.look()).open).toEqual([]);
});

test('a landing is held by what is open on its very version, by the rules of the default branch', async () => {
  const repo = new Repository({ config: { blockOn: 'nit' } });
  repo.run('echo OLD >> a.js');
  await repo.look({ raises: [blocker()] });
  repo.run('sed -i s/OLD/fixed/ a.js');
  await repo.look({ resolves: true });
  repo.run('git checkout -q a.js; chmod +x a.js');
  await repo.look({ raises: [{ ...blocker(), severity: 'nit' }] });
  repo.commit('echo x >> b.js');
  const { refused } = await repo.ask(async (session) => {
    const read = vi.spyOn(session.git, 'read');
    const decision = await decideLanding(session, repo.oid('origin/main'), repo.oid('HEAD'));
    expect(read).not.toHaveBeenCalledWith(repo.oid('HEAD:b.js'));
    return decision;
  });
  expect(refused).toMatchObject([{ change: { path: 'a.js' } }]);
});

test('content is read for a moved finding only if there is one from another file', async () => {
  const repo = await blocked();
  await repo.ask(async (session) => {
    const info = vi.spyOn(session.git, 'info');
    const change = { path: 'a.js', before: 'absent', after: repo.file('a.js').version };
    expect(await movedFindings(session.git, change, session.loader.trailsOn('a.js'))).toEqual([]);
    expect(info).not.toHaveBeenCalled();
  });
});
