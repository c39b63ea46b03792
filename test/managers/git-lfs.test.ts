import { expect, test } from 'vitest';
import { expectGated } from '../setup/support.js';
import { projectWithManagers } from './support.js';

const gate = 'review-gate init --yes --agent none';

test.each([
  ['before the gate, and again after it', `git lfs install; ${gate}; git lfs install; git lfs update`],
  ['after the gate', `${gate}; git lfs install`],
  [
    'in a folder of hooks that is set later',
    `${gate}; mkdir .hooks; git config core.hooksPath .hooks; git branch x; git lfs install`,
  ],
])('git-lfs, installed %s, uploads what is pushed', (_, script) => {
  const project = projectWithManagers();
  project.allows(script);
  project.run('git lfs track "*.bin"');
  project.land('large.bin');
  project.allows('git push -q');
  expect(project.run('find ../origin.git/lfs/objects -type f | wc -l').trim()).toBe('1');
  expectGated(project);
});
