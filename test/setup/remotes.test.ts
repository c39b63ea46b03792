import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

test("in a bare clone, init says how to make colleagues' commits trusted", () => {
  const project = new Project({ gated: false });
  project.run(
    'git clone -q --bare ../origin.git ../bare.git && git -C ../bare.git worktree add -q ../linked -b mine',
  );
  project.cwd = project.path('../linked');
  const fix = /To track them: (.*)/.exec(project.run('review-gate init --yes --agent none'))?.[1];
  project.teammate('echo theirs >> a.js');
  project.run('git pull -q --ff-only origin main; git fetch -q origin HEAD');
  project.refuses('git push origin mine');
  project.allows(`${fix} && git push origin mine`);
  expect(project.run('review-gate doctor')).not.toContain('not tracked');
});
