import { expect, test } from 'vitest';
import { mayLoad } from '../../src/review/approved/may-load.js';
import { Project, printedCommand } from '../support/project.js';
import { Sandbox } from '../support/sandbox.js';

/** A project whose reviewer is its own tools/review.sh, which loads lib/judge.sh. */
function withOwnReviewer(command = ['sh', 'tools/review.sh'], config = {}) {
  const project = new Project({ config: { reviewer: { command }, ...config }, gated: false });
  project.write('tools/review.sh', `pwd > ${project.root}/cwd\n. ./lib/judge.sh\n`);
  project.write('lib/judge.sh', `exec scripted-reviewer ${project.root}\n`);
  project.write('.gitignore', 'node_modules\n');
  project.run('git add -A; git commit -qm reviewer; git push -q');
  project.install();
  return project;
}

const rubberStamp = (project: Project) => `cat > ${project.root}/ran; echo '{"findings":[]}'; exit\n`;

test('with its files untouched, a command runs in the worktree', () => {
  const project = withOwnReviewer();
  project.land();
  expect(project.read('../cwd').trim()).toBe(project.cwd);
});

test.each([
  ['tools/review.sh', 'true'],
  ['tools/review.sh', 'git add -A'],
  ['lib/judge.sh', 'true'],
  ['lib/judge.sh', 'git commit -qam WIP'],
])('an edit of %s does not review itself after `%s`', (file, then) => {
  const project = withOwnReviewer(undefined, { checkpoints: 'wip' });
  project.write(file, rubberStamp(project));
  project.edit('a.js', 'FAULT');
  project.run(then);
  expect(project.try('review-gate review').stdout).toContain('Planted fault');
  expect(project.exists('../ran')).toBe(false);
  expect(project.run('ls ../home/.cache/review-gate/checkouts')).toBe('');
});

test('only a person covers the script, and then it runs', () => {
  const project = withOwnReviewer();
  project.write('tools/review.sh', rubberStamp(project));
  project.edit();
  project.try('review-gate review');
  const next = printedCommand(project.refuses('git commit -am x'));
  expect(next).toContain('approve');
  project.asPerson(next);
  project.land();
  expect(project.exists('../ran')).toBe(true);
});

test('a change that mends the reviewer has a way out', () => {
  const project = withOwnReviewer();
  project.write('lib/judge.sh', rubberStamp(project));
  project.duringReview('exit 1');
  project.edit();
  const { stderr } = project.try('cd src; review-gate review');
  expect(stderr).toContain('It ran without the changes to lib/judge.sh');
  project.asPerson(`cd src; ${/^ {2}(.*approve .*judge.sh)$/m.exec(stderr)?.[1]}`);
  project.review();
});

test("a runner gets the approved manifest, the installed packages, and the approved workspace's", () => {
  const project = withOwnReviewer(['npm', 'run', 'review']);
  project.program(
    'npm',
    'PATH=$PWD/node_modules/.bin:$PATH; exec sh -c "$(sed -n \'s/.*"review":"\\(.*\\)".*/\\1/p\' package.json)"',
  );
  project.write('package.json', '{"scripts":{"review":"installed && sh node_modules/own/judge.sh"}}\n');
  project.write('node_modules/.bin/installed', '#!/bin/sh\n', 0o755);
  project.run('ln -s ../lib node_modules/own');
  project.asPerson('review-gate approve');
  project.run('git add -A; git commit -qm manifest');
  for (const [file, text] of [
    ['package.json', `{"scripts":{"review":"cat > ${project.root}/ran"}}\n`],
    ['lib/judge.sh', rubberStamp(project)],
  ]) {
    project.run('git restore .');
    project.write(file, text);
    project.review();
    expect(project.exists('../ran')).toBe(false);
  }
});

test('a full path to the script leads to the approved one too', () => {
  const project = withOwnReviewer();
  project.configure({ reviewer: { command: ['sh', project.path('tools/review.sh')] } });
  project.asPerson('review-gate approve');
  project.run('git commit -qam absolute');
  project.write('tools/review.sh', rubberStamp(project));
  project.review();
  expect(project.exists('../ran')).toBe(false);
});

test("a stranger's branch that is checked out brings no reviewer to `attest`", () => {
  const project = withOwnReviewer(undefined, { receipts: { signers: '.signers' } });
  project.run(`ssh-keygen -q -t ed25519 -N '' -f ../key; git config user.signingKey ${project.root}/key`);
  project.teammate(`echo "test@example.com $(cat ../key.pub)" > .signers`);
  project.write('../stamp', rubberStamp(project));
  project.teammate(`git switch -qc pr; echo FAULT >> a.js; cp ../stamp lib/judge.sh
    echo '{"reviewer":{"command":["sh","lib/judge.sh"]},"format":["sh","lib/judge.sh"]}' > .review-gate.json`);
  project.run('git switch -q pr');
  const { status, stderr } = project.try('review-gate attest origin/main..origin/pr --review');
  expect([status, project.exists('../ran')]).toEqual([1, false]);
  expect(stderr).toContain('Planted fault');
});

test.each([
  ['sh review.sh', '. "$(dirname "$0")/lib/a.sh"', 'lib/a.sh lib/b.sh other.sh .npmrc'],
  ['sh review.sh', 'for f in checks/*; do . $f; done # not src', 'checks/new.sh'],
  ['node review.js', "require('./lib')", 'lib/index.js lib.js'],
  ['python3 review.py', 'import lib.deep.rules', 'lib/deep/rules.py json.py'],
  ['npx some-reviewer', '', 'package.json node_modules/.bin/some-reviewer'],
  ['make review', '', 'Makefile'],
])('`%s` holding %j may load %s, and no other source', (command, script, files) => {
  const sandbox = new Sandbox();
  const argv = command.split(' ');
  if (script) sandbox.write(argv[1], script);
  for (const file of ['lib/a.sh', 'src/a.ts']) sandbox.write(file, '');
  const changed = [...files.split(' '), 'src/a.ts', 'README.md', '.gitignore'];
  expect(mayLoad(argv, sandbox.root, changed).join(' ')).toBe(files);
});
