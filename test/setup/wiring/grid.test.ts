import { expect, test } from 'vitest';
import { Project } from '../../support/project.js';
import { takeNotes, writeHook } from '../support.js';

const states = ['absent', 'passing', 'failing', 'not executable'] as const;
const actions = [
  { action: 'commit', hook: 'pre-commit', command: 'git add -A; git commit -m x' },
  {
    action: 'merge',
    hook: 'pre-merge-commit',
    command: 'git merge --no-ff -m x origin/main',
  },
];

const grid = actions.flatMap((action) => states.map((state) => ({ ...action, state })));

test.each(grid)('a $action, with a hook of theirs that is $state', ({ action, hook, command, state }) => {
  const project = new Project({ gated: false });
  if (state !== 'absent') {
    const mode = state === 'not executable' ? 0o644 : 0o755;
    writeHook(project, `.git/hooks/${hook}`, state === 'failing' ? 'exit 1' : '', mode);
  }
  project.install();
  project.teammate('echo theirs >> b.js');
  const base = project.run('git rev-parse HEAD');

  for (const flag of ['', '--no-verify']) {
    const isRun = !flag && (state === 'passing' || state === 'failing');

    project.run(`git reset -q --hard ${base}`);
    if (action === 'merge') project.run(`${command} --no-commit`);
    project.edit();
    project.refuses(`git commit -am unreviewed ${flag}`);
    takeNotes(project);

    project.run(`git reset -q --hard ${base}`);
    if (action === 'commit') {
      project.edit();
      project.review();
    }
    const { status } = project.try(`${command} ${flag}`);
    expect({ flag, made: status === 0, ran: takeNotes(project) }).toEqual({
      flag,
      made: !(isRun && state === 'failing'),
      ran: isRun ? [hook] : [],
    });
  }
});
