import { expect, test } from 'vitest';
import { decideCommit } from '../../src/check/decide.js';
import { configOnDisk } from '../../src/check/policies.js';
import { readSettled } from '../../src/check/settled-text.js';
import { currentBase, workIn, workOf } from '../../src/check/work.js';
import { readCommit } from '../../src/git/commits.js';
import { storePolicy } from '../../src/state/installation.js';
import { stateLayout } from '../../src/state/layout.js';
import { head, pathsOf, Repository, staged } from './repository.js';

const policyOf = async (repo, options = {}) => (await repo.ask(currentBase, options)).policy;
const store = (repo, text) => storePolicy(stateLayout(repo.path('.git')), { text, version: '100644:1' });

test('the files that a config names steer the gate, however they are spelled', async () => {
  const repo = new Repository({
    config: {
      reviewer: { command: ['sh', '-c', 'cat ./tools/ask.md'] },
      rules: [{ paths: ['src'], reviewers: [{ command: ['tools\\strict'] }] }],
      format: ['./tools/format'],
      instructions: ['**/RULES.md', './docs/**/x.md'],
      receipts: { signers: './keys.md' },
    },
  });
  const { rules } = await policyOf(repo);
  const reviewerFiles = ['sh', '-c', 'cat ./tools/ask.md', 'cat', 'tools/ask.md', 'tools/strict'];
  expect([...new Set(rules.reviewerFiles)]).toEqual(reviewerFiles);
  expect([...new Set(rules.named)]).toEqual(['keys.md', 'tools/format', ...reviewerFiles]);
  expect(rules).toMatchObject({ instructions: ['RULES.md', 'docs/**/x.md'], signers: 'keys.md' });
});

test.each([
  ['is missing', 'git rm -q .review-gate.json'],
  ['is broken', 'echo { > .review-gate.json'],
])('where the config %s, the stored copy applies, or else the defaults', async (_, script) => {
  const repo = new Repository();
  repo.publish(script);
  expect((await policyOf(repo)).rules).toMatchObject({ passes: 1, named: [], storedPolicy: undefined });
  store(repo, '{"passes":2}');
  expect((await policyOf(repo)).rules).toMatchObject({ passes: 2, storedPolicy: '100644:1' });
  store(repo, '{');
  await expect(policyOf(repo)).rejects.toThrow('as `init` stored it');
});

test('a policy that the caller names holds for every commit, with no stored copy', async () => {
  const repo = new Repository({ config: { passes: 3 } });
  store(repo, '{"passes":2}');
  expect((await policyOf(repo, { policy: 'absent' })).rules).toMatchObject({
    passes: 1,
    storedPolicy: undefined,
  });
});

test('an edit of the config has no effect while it is debt', async () => {
  const repo = new Repository();
  repo.configure({ exempt: ['**'] });
  repo.commit();
  repo.run('echo x >> a.js');
  expect(await repo.states()).toEqual(['needs-approval .review-gate.json', 'unreviewed a.js']);
  expect(await repo.ask(async ({ repo }) => configOnDisk(repo).exempt)).toEqual(['**']);
  repo.run('rm .review-gate.json');
  expect(await repo.ask(async ({ repo }) => configOnDisk(repo))).toBeUndefined();
});

test('no commit brings in a broken config, or goes on with one, but one may mend or delete it', async () => {
  const repo = new Repository();
  repo.run('echo { > .review-gate.json');
  expect(await repo.stopsCommit()).toEqual(['.review-gate.json']);
  repo.run('git add -u');
  await expect(repo.stopsCommit()).rejects.toThrow('.review-gate.json');
  repo.publish('true');
  repo.run('echo x >> README.md');
  await expect(repo.stopsCommit()).rejects.toThrow('.review-gate.json');
  for (const script of ['echo {} > .review-gate.json', 'rm .review-gate.json']) {
    repo.run(script);
    expect(await repo.stopsCommit()).toEqual(['.review-gate.json']);
  }
});

const signer = (name) => `${name} ssh-ed25519 AAAA${name}\n`;
const twoPeople = { receipts: { signers: 'keys', bots: ['ci'] }, rules: [{ paths: ['src'], approvals: 2 }] };

test.each([
  ['the config', {}, (repo) => repo.configure(twoPeople)],
  ['the signers', twoPeople, (repo) => repo.write('keys', signer('ann'))],
])('no edit of %s may leave a rule that cannot be met', async (_, config, edit) => {
  const repo = new Repository({ config });
  repo.write('keys', signer('ann') + signer('ci'));
  repo.publish('true');
  repo.run('echo x >> README.md');
  expect(await repo.stopsCommit()).toEqual([]);
  edit(repo);
  await expect(repo.stopsCommit()).rejects.toMatchObject({
    message: expect.stringMatching(/^.review-gate.json would have a bad rule: .* 1 of the people/),
    remedy: expect.stringMatching(/^List the people in keys, /),
  });
  repo.write('keys', signer('ann') + signer('ben'));
  expect(await repo.stopsCommit()).toContain('keys');
});

test.each([
  ['off', 'WIP', ['a.js']],
  ['wip', 'WIP', []],
  ['wip', 'done', ['a.js']],
  ['all', '', []],
  ['all', undefined, ['a.js']],
])('with checkpoints %s, the subject %j is stopped by %j', async (checkpoints, subject, stopped) => {
  const repo = new Repository({ config: { checkpoints } });
  repo.run('echo x >> a.js; git add -u');
  const { files, refused } = await repo.ask(async (session) =>
    decideCommit(session, { ...(await workIn(session, staged)), subject }),
  );
  expect([pathsOf(files), pathsOf(refused)]).toEqual([stopped, stopped]);
});

test('the refusal of a commit that has been made names a rename as one', async () => {
  const repo = new Repository();
  repo.commit('mv a.js z.js; echo x >> README.md');
  const { refused } = await repo.ask(async (session) =>
    decideCommit(session, await workOf(session, await readCommit(session.git, repo.oid('HEAD')))),
  );
  expect(refused).toMatchObject([{ change: { path: 'a.js' } }, { renamedFrom: { path: 'a.js' } }]);
});

test('an exact match needs a review of this very fingerprint, hidden files and all', async () => {
  const repo = new Repository({ config: { match: 'exact' } });
  repo.run('echo x >> a.js; echo x >> b.js; git config status.showUntrackedFiles no');
  await repo.look({ about: { fingerprint: (await repo.assess()).snapshot.fingerprint.id } });
  expect(await repo.stopsCommit()).toEqual([]);
  repo.run('echo x > hidden.js');
  expect(await repo.stopsCommit()).toEqual(['a.js', 'b.js']);
  const { refused } = await repo.ask(async (session) => {
    const work = await workIn(session, { kind: 'tracked' });
    return decideCommit(session, { ...work, exact: { ...work.exact, paths: new Set(['b.js']) } });
  });
  expect(pathsOf(refused)).toEqual(['b.js']);
  repo.run('git commit -qam x');
  expect(await repo.states(head)).toEqual(['reviewed a.js', 'reviewed b.js']);
});

const strict = { rules: [{ paths: ['src'], reviewers: ['codex', 'claude'] }] };

test.each(['true', 'git add -A'])('a file that is moved out keeps its rule: %s', async (stage) => {
  const repo = new Repository({ config: strict });
  repo.publish('seq 50 70 > src/d.js; seq 80 99 > src/e.js');
  repo.run(`mv src/d.js d.md; echo x >> d.md; mv a.js z.md; cp src/e.js e.md; echo x >> src/e.js; ${stage}`);
  const { items } = await repo.assess();
  expect(items.map(({ change, verdict }) => `${change.path} ${verdict.state} ${change.formerPath}`)).toEqual([
    'a.js unreviewed undefined',
    'd.md unreviewed src/d.js',
    'e.md exempt undefined',
    'src/d.js unreviewed undefined',
    'src/e.js unreviewed undefined',
    'z.md exempt undefined',
  ]);
});

test("each named reviewer's review survives a rebase", async () => {
  const repo = new Repository({ config: strict });
  repo.publish('seq 1 20 > src/c.js');
  repo.run('echo mine >> src/c.js');
  for (const by of ['codex', 'claude']) await repo.look({ by });
  repo.commit();
  repo.teammate('sed -i 1s/.*/top/ src/c.js');
  repo.run('git rebase -q origin/main');
  expect(await repo.stopsPush()).toEqual([]);
});

test.each([
  ['a file', 'echo rules > docs/AGENTS.md', 'rules\n'],
  ['a link', 'echo rules > CLAUDE.md; ln -s ../CLAUDE.md docs/AGENTS.md', 'rules\n'],
  ['a link to a link', 'ln -s a.js link; ln -s ../link docs/AGENTS.md', undefined],
  ['a link to a secret', 'echo K=1 > .env; ln -s ../.env docs/AGENTS.md', undefined],
  ['a link to an exempt file', 'ln -s ../README.md docs/AGENTS.md', undefined],
  ['nothing', 'echo x >> a.js', undefined],
])('instructions that are %s are read as they were before any debt', async (kind, script, text) => {
  const repo = new Repository();
  repo.publish(`mkdir docs; ${script}`);
  repo.commit('rm -f docs/AGENTS.md; echo owed > docs/AGENTS.md');
  const warnings = [];
  const read = (warn) =>
    repo.ask(async (session) => readSettled(session.git, await currentBase(session), 'docs/AGENTS.md', warn));
  expect([await read(), await read((warning) => warnings.push(warning))]).toEqual([text, text]);
  expect(warnings).toEqual(
    kind.includes('exempt') ? [expect.stringContaining('links to README.md, which needs no review')] : [],
  );
});

test.each([
  ['a deletion under a rule', 'rm src/c.js; echo x >> README.md'],
  ['a new file beside one that is kept', 'echo x > new.md; echo "x();" >> src/c.js'],
])('%s is no move, and git is not asked', async (_, script) => {
  const repo = new Repository({ config: strict });
  repo.publish('echo "c();" > src/c.js');
  repo.run(script);
  const calls = await repo.gitCalls(() => repo.assess());
  expect(calls.filter((name) => /diff-tree|update-index/.test(name))).toEqual(['update-index']);
});
