import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { findProgram } from '../support/sandbox.js';

test('git filter-repo takes a secret off every branch, and its work is reviewed before the push', () => {
  const project = new Project();
  fs.symlinkSync(findProgram('git-filter-repo') ?? '', path.join(project.bin, 'git-filter-repo'));
  project.edit('a.js', 'hunter2');
  project.land();
  project.run('git push -q; git branch side');
  project.land('b.js');

  project.allows('echo hunter2 > ../words; git filter-repo --force --replace-text ../words');
  expect(project.run('git log --all -p; cat a.js')).not.toContain('hunter2');
  expect(project.run('git status --porcelain')).toBe('');
  project.run(`git remote add origin ${project.root}/origin.git`);
  project.refusesUntilReviewed('git push -f origin main');
  expect(project.run('git -C ../origin.git log -p main')).not.toContain('hunter2');
});
