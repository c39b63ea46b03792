import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageRoot } from '../support/sandbox.js';
import { adopt, type Manager, managers, projectWithManagers } from './support.js';

const published = fs.readFileSync(path.join(packageRoot, '.pre-commit-hooks.yaml'), 'utf8');

describe.each(['husky', 'lefthook', 'pre-commit', 'prek'] as const)('wired by hand with %s', (name) => {
  function wiredByHand() {
    const project = projectWithManagers();
    project.write('../hooks/.pre-commit-hooks.yaml', published);
    const rev = project.run('cd ../hooks; git init -q; git add -A; git commit -qm hooks; git rev-parse HEAD');
    const repos = [{ repo: project.path('../hooks'), rev, hooks: [{ id: 'review-gate' }] }];
    const manager: Manager =
      name === 'husky' || name === 'lefthook'
        ? managers[name]
        : {
            files: () => ({ '.pre-commit-config.yaml': JSON.stringify({ repos }) }),
            install: `${name} install`,
          };
    adopt(project, manager, 'review-gate hook pre-commit', 'true');
    project.allows(manager.install);
    return project;
  }

  test.each([
    ['alone', false],
    ['beside init', true],
  ])('%s, a commit is judged once', (_, withInit) => {
    const project = wiredByHand();
    if (withInit) project.install();
    project.edit();
    const { status, stderr } = project.try('git commit -am unreviewed');
    expect(status).toBe(1);
    expect(stderr.match(/review-gate: commit refused/g)).toHaveLength(1);
    project.review();
    project.allows('git commit -am reviewed');
  });
});
