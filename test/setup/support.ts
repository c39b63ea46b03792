import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect } from 'vitest';
import type { Project } from '../support/project.js';
import { findProgram } from '../support/sandbox.js';

function minorVersion(git: string) {
  return Number(/\d+\.(\d+)/.exec(execFileSync(git, ['--version'], { encoding: 'utf8' }))?.[1]);
}

const systemGit = findProgram('git') ?? 'git';

export const hasConfigHooks = minorVersion(process.env.TEST_GIT || systemGit) >= 54;

/** The system's git, if the one under test has config hooks and this one does not. */
export const olderGit = hasConfigHooks && minorVersion(systemGit) < 54 ? systemGit : undefined;

/** A command that notes that it ran. */
export function note(project: Project, words: string) {
  return `echo ${words} >> ${project.root}/ran`;
}

/** Writes a hook that notes its name, and then runs `rest`. */
export function writeHook(project: Project, file: string, rest = '', mode = 0o755) {
  project.write(file, `#!/bin/sh\n${note(project, file.split('/').at(-1) ?? '')}\n${rest}\n`, mode);
}

/** What has been noted since the last call. */
export function takeNotes(project: Project) {
  const file = `${project.root}/ran`;
  const lines = project.exists(file) ? project.read(file).trimEnd().split('\n') : [];
  fs.rmSync(file, { force: true });
  return lines;
}

/** Expects each of the three hooks to refuse, once. It leaves the branch as it was. */
export function expectGated(project: Project, git = 'git') {
  const refusesOnce = (command: string) => {
    const refusal = project.refuses(command);
    expect(refusal.match(/^review-gate: .* refused/gm)).toHaveLength(1);
    return refusal;
  };
  expectPushGated(project, git);
  // A file that no commit has touched, so that pre-commit cannot take this for an amend.
  project.edit('src/c.js');
  // Only the later hook has a message to give back.
  expect(refusesOnce(`${git} commit -am unreviewed`)).not.toContain('Your message is kept');
  refusesOnce(`${git} commit --no-verify -am unreviewed`);
  project.run('git checkout -q HEAD -- src/c.js');
}

/** Runs no hook before the push, so nothing has had a chance to mend the wiring. */
export function expectPushGated(project: Project, git = 'git') {
  project.edit('src/c.js');
  const debt = project.run('git add src/c.js && git commit-tree -p HEAD -m debt "$(git write-tree)"');
  const { stdout, stderr, status } = project.try(`${git} push origin ${debt}:refs/heads/debt`);
  expect((stdout + stderr).match(/review-gate: push of debt refused/g), stdout + stderr).toHaveLength(1);
  expect(status).not.toBe(0);
  project.run('git checkout -q HEAD -- src/c.js');
}

export function doctor(project: Project) {
  return JSON.parse(project.try('review-gate doctor --json').stdout);
}

/** The failed checks, as `doctor --json` gives them. */
export function failures(project: Project): { name: string; detail: string; fix: string }[] {
  return doctor(project).checks.filter(({ ok }: { ok: boolean }) => !ok);
}
