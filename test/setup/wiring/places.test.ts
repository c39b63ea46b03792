import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { Project } from '../../support/project.js';
import { expectGated, failures, hasConfigHooks, olderGit, takeNotes, writeHook } from '../support.js';

function enterWorktree(project: Project) {
  project.run('git worktree add -q ../linked');
  project.cwd = project.path('../linked');
}

describe.each([
  ['any project', 'true'],
  ['a project that uses pre-commit', 'touch .pre-commit-config.yaml; git add -A; git commit -qm config'],
])('in %s', (_, preparation) => {
  function prepared() {
    const project = new Project({ gated: false });
    project.run(preparation);
    return project;
  }

  test('init from a linked worktree gates them all', () => {
    const project = prepared();
    enterWorktree(project);
    project.install();
    expectGated(project);
    project.cwd = project.path('../repo');
    expectGated(project);
  });

  test('a moved repository stays gated, and so do its new worktrees', () => {
    const project = prepared();
    project.install();
    const moved = `${project.root}/it's "moved" [here]*`;
    fs.renameSync(project.cwd, moved);
    project.cwd = moved;
    expect(project.status().warnings).toEqual([]);
    expectGated(project);
    enterWorktree(project);
    expectGated(project);
  });

  test('a push from inside the git directory is gated', () => {
    const project = prepared();
    project.install();
    project.edit();
    project.smuggle();
    project.refuses('cd .git/refs && git push origin main');
  });
});

test.each([
  ['a repository', 'git clone -q ../repo main', 'main'],
  ['a bare repository', 'git clone -q --bare ../repo .bare', '.bare'],
])('a linked worktree stays gated when it is moved along with %s', (_, clone, name) => {
  const project = new Project({ gated: false });
  const origin = project.run('git remote get-url origin');
  project.run(`mkdir ../old; cd ../old; ${clone}; cd ${name}; git worktree add -q ../linked`);
  project.cwd = project.path('../old/linked');
  project.run(`git remote set-url origin ${origin}`);
  project.install();
  project.run(`cd ../..; mv old new; git -C new/${name} worktree repair ../linked`);
  project.cwd = `${project.root}/new/linked`;
  project.edit();
  project.refuses('git commit -am unreviewed');
  project.run('git checkout -q HEAD -- .');
  expectGated(project);
});

test('a copy of the repository goes by its own state', () => {
  const project = new Project();
  project.run('cp -R . ../copy; touch .git/review-gate/off');
  project.cwd = project.path('../copy');
  expectGated(project);
});

test("init in Gemini's shell gates the clone, and says what holds in that shell", () => {
  const project = new Project({ gated: false });
  const shell = 'GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=';
  const output = project.run(`${shell} review-gate init --yes --agent none`);
  expect(output.includes('This shell overrides core.hooksPath')).toBe(!hasConfigHooks);
  expect(project.run('git status --porcelain --ignored')).toBe('');
  expectGated(project);
  const { warnings } = JSON.parse(project.run(`${shell} review-gate status --json`));
  expect(warnings).toHaveLength(hasConfigHooks ? 0 : 1);
});

describe.skipIf(!olderGit)('a clone that an old and a new git share', () => {
  const init = 'review-gate init --yes --agent none';

  test.each([
    ['the old git is further along PATH', `PATH=$PATH:$OLD ${init}`],
    ['init is told of it', `${init} --older-git`],
    ['the old git came first', `PATH=$OLD:$PATH ${init}; ${init}`],
    ['the new git came first', `${init}; PATH=$OLD:$PATH ${init}`],
  ])('is gated once under each, when %s', (_, script) => {
    const project = new Project({ gated: false });
    const old = path.join(project.root, 'old');
    project.run(`mkdir ${old}; ln -s ${olderGit} ${old}; OLD=${old}; ${script}`);
    expectGated(project);
    expectGated(project, `${old}/git`);
    writeHook(project, '.git/hooks/pre-commit');
    project.land();
    expect(takeNotes(project)).toEqual(['pre-commit']);
  });

  test('status and doctor say when the old git is not gated', () => {
    const project = new Project();
    project.run(`mkdir ../old; ln -s ${olderGit} ../old`);
    project.env.PATH = `${project.bin}:${project.root}/old`;
    expect(failures(project)).toMatchObject([{ name: 'older git', fix: 'review-gate init' }]);
    project.env.PATH = `${project.root}/old:${project.bin}`;
    expect(project.status().warnings).toEqual([expect.stringContaining('The gate is not live')]);
  });
});

test('a worktree that moves with a project that has its own hooks has its first push gated', () => {
  const project = new Project();
  writeHook(project, '../theirs/pre-push');
  project.run(`git config core.hooksPath ${project.root}/theirs; git worktree add -q trees/linked
    cd ..; mv repo moved; git -C moved worktree repair trees/linked`);
  project.cwd = `${project.root}/moved/trees/linked`;
  expectGated(project);
});
