import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { doctor, expectGated, failures, hasConfigHooks } from './support.js';

const state = '.git/review-gate';

function report(project: Project) {
  return project.transcript('review-gate doctor').replace(/\d+\.[\d.]+/g, '<version>');
}

test('a sound installation', () => {
  const project = new Project();
  expect(report(project)).toMatchInlineSnapshot(`
    "exit 0
    stdout:
    ok    git: <version>
    ok    node: starts the gate, even where it is not on PATH
    ok    program: this clone's copy is <version>
    ok    state: the baseline and the stored policy can be read
    ok    config: .review-gate.json is valid
    ok    pre-commit: fires, and refuses unreviewed work
    ok    reference-transaction: fires, and refuses unreviewed work
    ok    pre-push: fires, and refuses unreviewed work
    ok    reviewer: scripted-reviewer, which is given the diffs. It can read tracked files too, unless .review-gate.json has "context": "diff""
  `);
  expect(doctor(project)).toMatchObject({ ok: true, notes: [] });
});

test('no installation', () => {
  expect(report(new Project({ gated: false }))).toMatchInlineSnapshot(`
    "exit 1
    stdout:
    ok    git: <version>
    FAIL  program: the gate is not installed in this clone
          Fix: review-gate init"
  `);
});

test('a hook that is there and refuses nothing is found by trying', () => {
  const project = new Project();
  project.write(`${state}/bin/pre-commit`, '#!/bin/sh\nexit 0\n');
  project.write(`${state}/bin/pre-push`, '#!/bin/sh\necho "out of order" >&2; exit 1\n');
  expect(report(project)).toMatchInlineSnapshot(`
    "exit 1
    stdout:
    ok    git: <version>
    ok    node: starts the gate, even where it is not on PATH
    FAIL  program: this clone's copy differs from the one that you ran
          Fix: review-gate init
    ok    state: the baseline and the stored policy can be read
    ok    config: .review-gate.json is valid
    FAIL  pre-commit: it does not work: it let unreviewed work through
          Fix: review-gate init
    ok    reference-transaction: fires, and refuses unreviewed work
    FAIL  pre-push: it does not work: out of order
          Fix: review-gate init
    ok    reviewer: scripted-reviewer, which is given the diffs. It can read tracked files too, unless .review-gate.json has "context": "diff""
  `);
});

test.each(['wip', 'all'])('checkpoints "%s" are no failure', (checkpoints) => {
  const project = new Project({ config: { checkpoints } });
  project.land();
  expect(failures(project)).toEqual([]);
});

const unwired = hasConfigHooks
  ? {
      'the wiring is removed': 'git config --remove-section hook.review-gate-pre-push',
      'a hook is disabled': 'git config hook.review-gate-pre-push.enabled false',
      'a hook is disabled for the user': 'git config --global hook.review-gate-pre-push.enabled no',
      'an event is disabled': 'git config hook.pre-push.enabled false',
    }
  : {
      'the wiring is removed': "git config --remove-section 'includeIf.gitdir:**'; rm .git/config.worktree",
      'a hook is not executable': 'chmod -x .git/review-gate-hooks/own/hooks/pre-push',
      'a later line overrides the pin': `printf '[core]\\nhooksPath = x\\n' >> .git/config.worktree`,
    };

test.each(Object.entries(unwired))("when %s, status warns, and doctor's fix works", (_, damage) => {
  const project = new Project();
  project.run(damage);
  expect(project.status().warnings).toEqual([expect.stringContaining('The gate is not live')]);
  const failure = failures(project).find(({ name }) => name === 'pre-push');
  expect(failure?.detail).toBe('git does not run it');
  project.allows(failure?.fix ?? 'false');
  expect(project.status().warnings).toEqual([]);
  expectGated(project);
});

test('init fails when it cannot make the gate live', () => {
  const project = new Project({ gated: false });
  project.write('../over', '[core]\nhooksPath = x\n[hook "review-gate-pre-push"]\nenabled = false\n');
  const shell = `GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=include.path GIT_CONFIG_VALUE_0=${project.root}/over`;
  const { status, stderr } = project.try(`${shell} review-gate init --agent none`);
  expect(status).toBe(3);
  expect(stderr).toMatch(
    /not live\.\n(.*\n)*FAIL {2}pre-push: git does not run it\n +Fix: take .* out of the GIT_CONFIG/,
  );
});

test.each([
  [
    'program',
    `echo '{"format":1,"version":"0.0.9"}' > ${state}/version.json; echo >> ${state}/dist/cli.cjs`,
    /older than/,
  ],
  ['state', `touch ${state}/off`, /is off/],
  ['state', `echo x > ${state}/baseline.json`, /baseline.json is damaged/],
  ['config', 'echo { > .review-gate.json', /not valid JSON/],
  ['reviewer', 'rm ../bin/scripted-reviewer', /not installed/],
  ['Claude Code', 'review-gate init --agent claude; rm -r .claude', /lacks/],
])('the check of %s fails after `%s`, with a fix', (name, damage, detail) => {
  const project = new Project();
  project.run(damage);
  expect(failures(project)).toContainEqual({
    name,
    ok: false,
    detail: expect.stringMatching(detail),
    fix: expect.any(String),
  });
});

test('a Node that cannot run the program is found', () => {
  const project = new Project();
  project.program('old-node', 'echo SyntaxError >&2; exit 1');
  project.write(`${state}/node`, `${project.bin}/old-node\n`);
  expect(failures(project).map(({ name }) => name)).toEqual([
    'node',
    'pre-commit',
    'reference-transaction',
    'pre-push',
  ]);
});
