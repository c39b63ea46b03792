import { spawn } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { Project } from '../../support/project.js';
import { findProgram } from '../../support/sandbox.js';
import { Team } from '../team.js';

test('a push publishes an in-toto statement of its changes, which ssh-keygen alone can check', () => {
  const team = new Team();
  team.answer({ findings: [{ severity: 'nit', file: 'a.js', title: 'PRIVATE', detail: 'PRIVATE' }] });
  team.commit('echo CONTENT >> a.js; echo more >> README.md');
  team.write('.env', 'KEY=1\n');
  team.run('git add .env');
  team.commitApproved();
  expect(team.transcript('git push -q')).toBe('exit 0');

  const statement = team.statement();
  expect(statement.subject).toEqual([{ digest: { gitCommit: team.run('git rev-parse HEAD') } }]);
  // These differ from run to run.
  for (const call of statement.predicate.reviews) Object.assign(call, { id: '', milliseconds: 0, bytes: 0 });
  expect(team.mask(JSON.stringify(statement, null, 1))).toMatchSnapshot();
  team.tamper(`ssh-keygen -Y verify -n review-gate-receipt -f ${team.path('signers')} -I alice@example.com \
    -s statement.json.sig < statement.json`);
  expect(team.run('git for-each-ref refs/review-gate')).toBe('');
});

test('a receipt names no version, file or commit that was not pushed', () => {
  const team = new Team();
  team.run('echo draft >> a.js; echo idea > private.js; review-gate review');
  const draft = team.run('git hash-object a.js');
  team.run('rm private.js; echo final >> a.js; review-gate review; git commit -qam final');
  team.run('git switch -qc later');
  team.land('b.js');
  team.run('git push -q origin topic');

  const text = JSON.stringify(team.statement());
  for (const secret of [draft, 'private.js', 'b.js', team.run('git rev-parse later')])
    expect(text).not.toContain(secret);
  expect(team.run(`git -C ${team.origin} rev-list --objects ${team.receipts()} | wc -l`)).toBe('4');
  expect(team.uncovered()).toEqual([]);
});

test('the receipt goes first, and sets off no hook, tag or push option of the user', () => {
  const team = new Team();
  team.write(
    `${team.origin}/hooks/post-receive`,
    '#!/bin/sh\necho "$(cut -d" " -f3) $GIT_PUSH_OPTION_COUNT" >> ../log',
    0o755,
  );
  team.land();
  team.run(`git -C ${team.origin} config receive.advertisePushOptions true; git config push.pushOption deploy
    git config push.followTags true; git tag -am old old main`);
  team.write('.git/hooks/pre-push', '#!/bin/sh\necho pre-push >> ../log', 0o755);
  team.install();
  team.run('git push -q --no-follow-tags');
  const log = team.mask(team.read('../log')).split('\n');
  expect(log.filter((line) => line === 'pre-push')).toHaveLength(1);
  expect(log.filter((line) => line !== 'pre-push')).toEqual(['<receipt> 0', 'refs/heads/topic 1']);
});

test('a dry run publishes nothing, however it is spelled', () => {
  const team = new Team();
  team.land();
  team.run(
    "git config alias.try 'push -n'; git config alias.again try; git config alias.sh '!git push --dry'",
  );
  for (const command of [
    'push --dry-run',
    '-C . -c a.b=push push -qn',
    'push origin topic --dr',
    'again',
    'sh',
  ])
    team.run(`git ${command}`);
  expect(team.receipts()).toEqual([]);
  team.run('git try --no-dry-run');
  expect(team.receipts()).toHaveLength(1);
});

test('a refused push, a deletion and a push with nothing new publish nothing', () => {
  const team = new Team();
  team.run('git push -q; git push -q origin :topic');
  team.edit();
  team.smuggle();
  team.refuses('git push');
  expect(team.receipts()).toEqual([]);
});

test('a push stops with the cause and the remedy when signing or publishing fails', () => {
  const team = new Team();
  team.land();
  const refusal = (setup: string) => team.mask(team.refuses(`${setup}; git push -q`)).replace(/ +$/gm, '');
  expect(refusal('git config user.signingKey ../keys/lost')).toMatchSnapshot('a key that is gone');
  team.write(`${team.origin}/hooks/update`, '#!/bin/sh\ncase $1 in refs/heads/*) ;; *) exit 1;; esac', 0o755);
  expect(refusal('git config user.signingKey ../keys/alice')).toMatchSnapshot('the server declines');
  expect(refusal('rm ../bin/ssh-keygen')).toMatchSnapshot('no ssh-keygen');
});

test('with no SSH key a push goes through with a note, and a key of our own setting leaves GPG alone', () => {
  const team = new Team();
  team.land();
  expect(team.transcript('git config --unset user.signingKey; git push -q')).toMatchSnapshot();
  team.land();
  expect(team.try('git config user.signingKey 0123ABCD; git push -q').stderr).toContain('has no receipt');
  expect(team.uncovered()).toEqual(['unreviewed a.js']);
  expect(team.try('review-gate attest main.. --review').stderr).toContain('this clone names none');
  team.allows('git config review-gate.signingKey ../keys/alice; review-gate attest main..');
});

test('doctor fails on a key that is missing or not listed', () => {
  const team = new Team();
  const check = (setup: string) =>
    JSON.parse(team.try(`${setup}; review-gate doctor --json`).stdout).checks.find(
      ({ name }) => name === 'signing key',
    );
  expect(check(':')).toMatchObject({ ok: true, detail: 'receipts are signed as alice@example.com' });
  expect(check('git config user.signingKey ../keys/eve')).toMatchObject({
    ok: false,
    detail: expect.stringContaining('does not list'),
  });
  expect(check('git config --unset user.signingKey')).toMatchObject({
    ok: false,
    fix: expect.stringContaining('signingKey'),
  });
});

test('the key may be under ~, or a literal that an agent holds', async () => {
  const team = new Team();
  team.land();
  team.run("cp ../keys/alice ~/key; git config user.signingKey '~/key'; git push -q");

  team.env.SSH_AUTH_SOCK = `${team.root}/agent`;
  const agent = spawn(findProgram('ssh-agent'), ['-D', '-a', team.env.SSH_AUTH_SOCK], { env: team.env });
  onTestFinished(() => void agent.kill());
  await expect.poll(() => team.exists('../agent'), { timeout: 30_000 }).toBe(true);
  team.land();
  team.run(`${findProgram('ssh-add')} -q ../keys/bob; rm ../keys/bob
    git config user.signingKey "key::$(cat ../keys/bob.pub)"; git push -q`);
  expect(team.verify().receipts.map(({ signer }) => signer)).toEqual([
    'bob@example.com',
    'alice@example.com',
  ]);
});

test('a key that is not listed gets a warning, and its receipt counts once it is listed', () => {
  const team = new Team().as('eve');
  team.run('git switch -qc topic');
  team.land();
  expect(team.transcript('git push -q')).toMatchSnapshot();
  expect(team.uncovered()).toEqual(['unreviewed a.js']);
  team.advanceMain(`printf '${team.listing('eve')}' >> signers`);
  expect(team.uncovered()).toEqual([]);
});

test('two machines with one key can push at the same moment', () => {
  const team = new Team();
  team.land();
  team.as('bob').run('git switch -qc other; git config user.signingKey ../keys/alice');
  team.land();
  team.run('git push -q & other=$!; git -C ../repo push -q; wait $other');
  expect([team.uncovered(), team.uncovered('origin/main..origin/other')]).toEqual([[], []]);
});

test('each remote and each push URL gets a receipt', () => {
  const team = new Team();
  team.run(`for name in second fork; do git clone -q --bare ${team.origin} ../$name.git; done
    git remote set-url --add --push origin ${team.origin}; git remote set-url --add --push origin ../second.git`);
  team.land();
  team.run('git push -q; git push -q ../fork.git topic');
  for (const remote of [team.origin, '../second.git', '../fork.git'])
    expect(team.run(`review-gate verify --remote ${remote} main..topic`)).toContain('Verified 1 commit');
});

test('a project that has not opted in needs no key, and loads no receipt code', () => {
  const project = new Project();
  project.land();
  project.run('rm .git/review-gate/dist/receipts-*.cjs; git push -q');
  expect(project.run('git ls-remote origin "refs/review-gate/*"')).toBe('');
  expect(project.read('.git/review-gate/dist/hooks-main.cjs')).not.toContain('in-toto');
});

test('unreviewed work cannot go up under the name of a note', () => {
  const team = new Team();
  team.edit();
  team.smuggle();
  team.refuses('git push origin HEAD:refs/notes/parked');
  team.allows('git notes add -m remark; git push origin refs/notes/commits');
});
