import { expect, test } from 'vitest';
import { printedCommand } from '../../support/project.js';
import { Guarded, lines } from './support.js';

const heredoc = (message: string) => `"$(cat <<'EOF'\n${message}\nEOF\n)"`;

test('a plain commit of unreviewed work is denied with the next step', async () => {
  const project = new Guarded();
  project.edit();
  project.run('git add a.js');
  const command = `git commit -m ${heredoc("Don't use --no-verify (ever)\n\n1) `git commit -n`")}`;
  const denial = await project.ask(command);
  expect(denial).toMatchInlineSnapshot(`
    "review-gate: commit refused: 1 change is unreviewed.

      unreviewed  a.js

    Get a review:
      review-gate review --staged
    "
  `);
  await project.answers(
    'commit refused',
    lines`
      git status && git diff --cached | head; git commit -qm x 2>&1 | tail -3
      cd src && GIT_AUTHOR_NAME=x git -c user.email=x commit -m x > ../../log
      cd src && cd .. && bash -c 'git commit -m "$(date)"'
      git commit -m x && git push
    `,
  );
  project.run(printedCommand(denial));
  await project.agrees('passes', command);
});

test('it judges what the flags and paths would commit', async () => {
  const project = new Guarded();
  project.edit('src/c.js');
  project.review();
  project.edit('a.js');
  project.edit('b.js');
  project.run('git add b.js; echo new > src/untracked.js');
  await project.agrees('refused', 'git commit -m x');
  await project.agrees('refused', 'git commit -m x a.js');
  await project.agrees('refused', 'git -C src commit -m x :/b.js');
  await project.agrees('passes', 'git commit --only --allow-empty -m x');
  await project.agrees('passes', 'cd src && git commit -m x -- .');
  project.review('--staged');
  await project.agrees('refused', 'git commit -qam x');
  await project.agrees('passes', 'git commit -m -a');
  await project.agrees('passes', 'git commit -a --dry-run');
  project.run('rm b.js');
  await project.agrees('refused', 'git commit -m x b.js');
  await project.answers('silent', ['git commit -m x no-such-file']);
});

test('an amend is judged against the parent', async () => {
  const project = new Guarded();
  project.edit();
  project.smuggle();
  await project.agrees('refused', 'git commit --amend -m new');
  project.run(printedCommand(await project.ask('git commit --amend -m new')));
  await project.agrees('passes', 'git commit --amend -m new');
  project.edit('b.js');
  project.smuggle();
  project.run('git checkout -q --detach');
  await project.agrees('passes', 'git commit --amend -m reworded');
});

test('a merge is judged by its resolution alone', async () => {
  const project = new Guarded();
  project.teammate('echo theirs >> a.js; echo theirs >> b.js');
  project.land('a.js');
  project.try('git merge origin/main');
  project.run('seq 1 21 > a.js; git add a.js');
  const denial = await project.ask('git merge --continue');
  expect(denial).toMatchInlineSnapshot(`
    "review-gate: commit refused: 1 change is unreviewed.

      unreviewed  a.js (conflict)

    Get a review:
      review-gate review --staged
    "
  `);
  await project.agrees('refused', 'git commit --no-edit');
  project.run(printedCommand(denial));
  await project.agrees('passes', 'git commit --no-edit');
});

test('a checkpoint is known by its subject', async () => {
  const project = new Guarded({ config: { checkpoints: 'wip' } });
  project.write('../message', 'WIP from a file\n');
  for (const flags of [
    `-m ${heredoc('WIP: half')}`,
    '-F ../message',
    "-F - <<< 'wip'",
    '--amend --no-edit',
    '-C HEAD',
    '-m "$(head -1 ../message)"',
  ]) {
    project.edit();
    await project.agrees('passes', `git commit -a ${flags}`);
  }
  project.edit();
  await project.agrees('refused', 'git commit -a -m done -m WIP');
  await project.agrees('refused', 'git commit -a --fixup HEAD');
});

test('an exact match needs the reviewed fingerprint', async () => {
  const project = new Guarded({ config: { match: 'exact' } });
  project.edit();
  project.review();
  await project.agrees('refused', 'git commit -am x');
  project.run(printedCommand(await project.ask('git commit -am x')));
  project.run('git reset -q');
  await project.agrees('passes', 'git commit -am x');
});

test('advise mode gives context and denies no commit', async () => {
  const project = new Guarded({ config: { mode: 'advise' } });
  project.edit();
  await project.answers('context: review-gate: ', ['git commit -am x', 'git commit -anm x']);
  await project.answers('review-gate: denied', ['rm -r .git/review-gate']);
});

test('a commit that passes leaves a clearance, so that its hooks start no Node', async () => {
  const project = new Guarded();
  project.edit('a.js');
  project.edit('b.js');
  project.review();
  expect(await project.ask('git commit -m x a.js')).toBe('silent');
  project.run('rm .git/review-gate/dist/hooks.cjs');
  project.allows('git commit -m x a.js');
  await project.agrees('passes', 'git commit --amend -am y');
});

test('what cannot be told is left to the hooks', async () => {
  const project = new Guarded();
  project.edit();
  await project.answers(
    'silent',
    lines`
      review-gate review && git commit -am x
      git checkout a.js; git commit -am x
      echo x > a.js; git commit -am x
      ./test && git commit -am x
      git diff --quiet || git commit -am x
      git commit -m x $FILES
      git commit -p
      git -c core.autocrlf=true commit -am x
      [ -d elsewhere ] && cd src; git commit -am x
    `,
  );
});

test('the next step names the folder, where the commit is in another repository', async () => {
  const project = new Guarded();
  project.edit();
  project.cwd = project.root;
  const next = printedCommand(await project.ask('cd repo && git commit -am x'));
  expect(project.mask(next)).toBe('cd <root>/repo && review-gate review');
});

test("a command's own settings run no code before the user has allowed it", async () => {
  const project = new Guarded();
  project.program('monitor', `touch ${project.root}/ran`);
  project.write('../fake/git', `#!/bin/sh\ntouch ${project.root}/ran`, 0o755);
  await project.ask('git -c core.fsmonitor=monitor commit -am x');
  await project.ask(
    'GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.fsmonitor GIT_CONFIG_VALUE_0=monitor git commit',
  );
  await project.ask(`PATH=${project.root}/fake:$PATH git commit -am x`);
  expect(project.exists('../ran')).toBe(false);
});
