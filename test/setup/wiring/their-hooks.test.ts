import { expect, test } from 'vitest';
import { Project } from '../../support/project.js';
import { expectGated, failures, note, takeNotes, writeHook } from '../support.js';

test('their pre-push and reference-transaction get their arguments and stdin, and can refuse', () => {
  const project = new Project({ gated: false });
  writeHook(project, '.git/hooks/pre-push', `${note(project, '"$1 $(cut -d" " -f1,3)"')}; exit 7`);
  project.write(
    '.git/hooks/reference-transaction',
    // No first line, which git forgives.
    `[ "$1" = prepared ] && grep -q refs/heads/forbidden && exit 1; exit 0\n`,
    0o755,
  );
  project.install();
  project.land();
  expect(project.try('git push origin main').status).toBe(1);
  expect(takeNotes(project)).toEqual(['pre-push', 'origin refs/heads/main refs/heads/main']);
  expect(project.try('git branch forbidden').status).toBe(128);
  project.allows('git branch allowed');
});

test('their exit code is the one that git gets', () => {
  const project = new Project();
  writeHook(project, '.git/hooks/pre-push', 'exit 7');
  expect(project.try('git hook run pre-push -- origin url').status).toBe(7);
});

test('hooks that are added after init run, in order', () => {
  const project = new Project();
  const hooks = ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'];
  for (const hook of hooks) writeHook(project, `.git/hooks/${hook}`);
  project.land();
  expect(takeNotes(project)).toEqual(hooks);
});

test('the trial runs none of their hooks', () => {
  const project = new Project({ gated: false });
  for (const hook of ['pre-commit', 'reference-transaction', 'pre-push']) {
    writeHook(project, `.git/hooks/${hook}`);
    project.run(
      `git config hook.their-${hook}.event ${hook}; git config hook.their-${hook}.command '${note(project, 'config')}'`,
    );
  }
  project.install();
  expect(failures(project)).toEqual([]);
  expect(takeNotes(project)).toEqual([]);
});

test.each([
  ['global', 'git config --global core.hooksPath "~/hooks"', '../home/hooks'],
  ['tracked', 'git config core.hooksPath .githooks', '.githooks'],
  ['linked', 'rm -r .git/hooks; ln -s ../../shared .git/hooks', '../shared'],
])('a %s folder of hooks is still run, and not written to', (_, setting, folder) => {
  const project = new Project({ gated: false });
  writeHook(project, `${folder}/pre-commit`);
  project.write('.pre-commit-config.yaml', 'repos: []\n');
  project.run(`git add -A; git commit -qm hooks; ${setting}`);
  project.install();
  project.land();
  expect(takeNotes(project)).toEqual(['pre-commit']);
  expectGated(project);
  expect(project.run(`ls -A ${folder}`)).toBe('pre-commit');
});

test.each(['--local', '--global'])('a core.hooksPath that is set %s after init is followed', (scope) => {
  const project = new Project();
  project.land();
  writeHook(project, '../elsewhere/commit-msg');
  project.run(`git config ${scope} core.hooksPath ${project.root}/elsewhere`);
  project.land();
  expect(takeNotes(project)).toEqual(['commit-msg']);
  expectGated(project);
});

test('a push into the clone still runs its receiving hooks', () => {
  const project = new Project();
  writeHook(project, '.git/hooks/post-receive');
  project.run('git clone -q . ../other; git -C ../other push -q origin HEAD:refs/heads/incoming');
  expect(takeNotes(project)).toEqual(['post-receive']);
});

test.each([
  ['commit-msg', 'git merge --no-ff -m x origin/main'],
  ['post-commit', 'git commit --no-verify --allow-empty -m x'],
  ['post-index-change', 'git branch x; echo x >> a.js; git add a.js'],
])('a new %s is run by `%s`', (hook, command) => {
  const project = new Project();
  project.teammate('echo theirs >> b.js');
  writeHook(project, `.git/hooks/${hook}`);
  project.allows(command);
  expect(takeNotes(project)).toEqual([hook]);
});

test.each([
  ['the usual folder', 'true'],
  ['a shared folder', 'mkdir ~/hooks; git config --global core.hooksPath ~/hooks'],
])('a hook that is written where git says hooks go is kept, beside %s', (_, setting) => {
  const project = new Project({ gated: false });
  project.run(setting);
  project.install();
  const folder = project.run('git rev-parse --path-format=absolute --git-path hooks');
  writeHook(project, `${folder}/pre-push`);
  project.land();
  project.allows('git push');
  expect(takeNotes(project)).toEqual(['pre-push']);
  expectGated(project);
});
