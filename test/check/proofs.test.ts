import { expect, test, vi } from 'vitest';
import { assess } from '../../src/check/assess.js';
import { isPart } from '../../src/check/proofs.js';
import { blocker, Repository, staged } from './repository.js';

const twoHunks = 'sed -i 1s/.*/top/ a.js; git add a.js; echo bottom >> a.js';

test('a reviewed file goes in by parts, and only all of them are pushed', async () => {
  const repo = new Repository();
  repo.run(`sed -i 1s/.*/top/ a.js; git add a.js; sed -i 10d a.js; cp a.js ../second; echo bottom >> a.js`);
  await repo.look();
  expect(await repo.states(staged)).toEqual(['part a.js']);
  repo.run('git commit -qm one; git update-index --cacheinfo 100644,$(git hash-object -w ../second),a.js');
  expect(await repo.stopsPush()).toEqual(['a.js']);
  expect(await repo.stopsCommit('staged')).toEqual([]);
  repo.run('git commit -qm two');
  expect(await repo.states(staged)).toEqual(['part a.js']);
  expect(await repo.stopsCommit()).toEqual([]);
  repo.commit();
  expect(await repo.stopsPush()).toEqual([]);
});

test('a part whose rest is thrown away is plain debt', async () => {
  const repo = new Repository();
  repo.run(twoHunks);
  await repo.look();
  repo.run('git commit -qm one; git restore a.js');
  expect(await repo.states()).toEqual(['unreviewed a.js']);
});

test('the parts stay covered through a rebase, and a part can be made after one', async () => {
  const repo = new Repository();
  repo.run(twoHunks);
  await repo.look();
  repo.teammate('sed -i 10s/.*/middle/ a.js');
  repo.run('git stash -q; git merge -q --ff-only origin/main; git stash pop -q --index');
  expect(await repo.states(staged)).toEqual(['part a.js']);
  repo.run('git commit -qm one; git commit -qam two');
  repo.teammate('sed -i 15s/.*/later/ a.js');
  repo.run('git rebase -q origin/main');
  expect(await repo.stopsPush()).toEqual([]);
});

test.each([
  ['a line that nobody saw', 'sed -i 1s/.*/other/ a.js'],
  ['a seen line in another place', 'sed -i "5a top" a.js'],
  ['a seen line twice', 'echo bottom >> a.js; echo bottom >> a.js'],
  ['a deletion that nobody saw', 'sed -i -e 1s/.*/top/ -e 7d a.js'],
  ['another mode', 'sed -i 1s/.*/top/ a.js; chmod +x a.js'],
])('%s is no part', async (_, script) => {
  const repo = new Repository();
  repo.run(twoHunks);
  await repo.look();
  repo.run(`git checkout -q HEAD a.js; ${script}`);
  expect(await repo.stopsCommit()).toEqual(['a.js']);
});

test.each([
  ['has a blocking finding', {}, [blocker()]],
  ['has to match exactly', { match: 'exact' }, []],
])('no part goes in of a change that %s', async (_, config, raises) => {
  const repo = new Repository({ config });
  repo.run(twoHunks);
  await repo.look({ raises });
  expect(await repo.stopsCommit('staged')).toEqual(['a.js']);
});

function withManifest(file = 'package.json') {
  const repo = new Repository();
  repo.write(file, '{\n  "name": "demo",\n  "version": "1.0.0",\n\n\n\n  "main": "a.js"\n}\n');
  repo.publish('true');
  return repo;
}

test('a bump of the version needs no review, also on top of one and through a squash', async () => {
  const repo = withManifest();
  repo.run('sed -i s/1.0.0/1.0.1/ package.json');
  expect(await repo.states()).toEqual(['version package.json']);
  repo.run('git checkout -q package.json; sed -i s/a.js/b.js/ package.json');
  await repo.look();
  repo.run('sed -i s/1.0.0/2.0.0-rc.1/ package.json');
  expect(await repo.states()).toEqual(['reviewed package.json']);
  repo.commit();
  expect(await repo.stopsPush()).toEqual([]);
});

test('a bump is proven where git converts line ends', async () => {
  const repo = withManifest();
  repo.run('git config core.autocrlf true; sed -i -e s/1.0.0/1.0.1/ -e "s/$/\\r/" package.json');
  expect(await repo.states()).toEqual(['version package.json']);
});

test.each([
  ['with another edit', 'package.json', 'sed -i -e s/1.0.0/1.0.1/ -e s/a.js/b.js/'],
  ['with another mode', 'package.json', 'chmod +x package.json; sed -i s/1.0.0/1.0.1/'],
  ['of vendored code', 'vendor/x/package.json', 'sed -i s/1.0.0/1.0.1/'],
  ['in another file', 'other-package.json', 'sed -i s/1.0.0/1.0.1/'],
])('a bump %s needs one', async (_, file, command) => {
  const repo = withManifest(file);
  repo.run(`${command} ${file}`);
  expect(await repo.stopsCommit()).toEqual([file]);
});

test('a bump does not get past a finding on the version before it', async () => {
  const repo = withManifest();
  repo.run('sed -i s/a.js/b.js/ package.json');
  await repo.look({ raises: [blocker('package.json', 7)] });
  repo.run('sed -i s/1.0.0/1.0.1/ package.json');
  expect(await repo.stopsCommit()).toEqual(['package.json']);
});

test('a new file and a deletion go in by parts too', async () => {
  const repo = new Repository();
  repo.run('echo one > new.js; sed -i 1,5d a.js; git add -A; echo two >> new.js; rm a.js');
  await repo.look();
  expect(await repo.states(staged)).toEqual(['part a.js', 'part new.js']);
});

test('nothing is a part of a link, nor is a link a part', async () => {
  const repo = new Repository();
  repo.run(
    'ln -s a.js link; git add link; ln -sf b.js link; echo x > new.js; git add new.js; ln -sf a.js new.js',
  );
  await repo.look();
  expect(await repo.stopsCommit('staged')).toEqual(['link', 'new.js']);
});

test('no part goes in of a change that is below the floor', async () => {
  const repo = new Repository({ config: { passes: 2 } });
  repo.run(twoHunks);
  await repo.look({ raises: [{ ...blocker(), severity: 'nit' }] });
  expect(await repo.stopsCommit('staged')).toEqual(['a.js']);
});

test('a fresh edit, and one with no review, are not read to see whether they are parts', async () => {
  const repo = new Repository();
  repo.run('echo x >> a.js');
  await repo.look();
  repo.run('echo fresh | tee -a a.js >> b.js');
  await repo.ask(async (session) => {
    const { base, items } = await assess(session);
    const info = vi.spyOn(session.git, 'info');
    for (const { change } of items) expect(await isPart(session, base, change)).toBe(false);
    expect(info).not.toHaveBeenCalled();
  });
});
