import fs from 'node:fs';
import { expect, test } from 'vitest';
import { hookCommands } from '../../src/setup/agent-settings/hook-entries.js';
import { denial, shellCall } from '../agents/payloads.js';
import { Project } from '../support/project.js';
import { findProgram } from '../support/sandbox.js';

const busybox = findProgram('busybox') as string;

test.each([
  ['busybox, with its own tools', busybox, ['cat', 'cp', 'dirname', 'grep', 'head', 'mv', 'rm', 'tr']],
  // Under that name, bash is `bash --posix`, as on macOS and in Git for Windows.
  ['bash', findProgram('bash') as string, []],
])('the launchers and the wiring work in %s', (_, shell, tools) => {
  const project = new Project();
  for (const name of ['sh', ...tools]) {
    fs.rmSync(`${project.bin}/${name}`);
    fs.symlinkSync(shell, `${project.bin}/${name}`);
  }
  // The dates stay, or the wiring would take its hooks for someone else's.
  const scripts = project
    .run(`grep -rl '^#!/bin/sh' .git/review-gate/bin .git/review-gate-hooks`)
    .split('\n');
  for (const file of scripts.map((name) => project.path(name))) {
    const { atime, mtime } = fs.statSync(file);
    fs.writeFileSync(file, project.read(file).replace('/bin/sh', `${project.bin}/sh`));
    fs.utimesSync(file, atime, mtime);
  }
  const ask = (command: string) => {
    project.env.ENTRY = hookCommands.claude;
    return project.run('sh -c "$ENTRY"', JSON.stringify(shellCall('claude', project.cwd, command)));
  };

  project.edit();
  expect(ask('npm test')).toBe('');
  expect(JSON.parse(ask('git commit -am x'))).toEqual(
    denial('claude', expect.stringContaining('commit refused')),
  );
  project.refuses('git commit --no-verify -am x');
  project.refusesUntilReviewed('git commit -am x');
  project.edit();
  project.smuggle();
  project.refusesUntilReviewed('git push');
  expect(scripts.filter((file) => project.read(file).startsWith('#!/bin/sh'))).toEqual([]);
});
