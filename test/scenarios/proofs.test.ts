import { expect, test } from 'vitest';
import { Team } from '../receipts/team.js';
import { Project } from '../support/project.js';

const squeeze = { format: ['sed', '-i', 's/  */ /g'] };

function unformatted(config: object = squeeze, script = 'true') {
  const project = new Project({ config, gated: false });
  project.run(
    `${script}; seq -f "let   x%g" 30 | tee a.js > b.js; git add -A; git commit -qm wide; git push -q`,
  );
  project.install();
  return project;
}

test('a sweep of the formatter costs no call, is not called reviewed, and leaves no file behind', () => {
  const project = unformatted();
  project.run('sed -i "s/  */ /g" a.js b.js');
  expect(project.run('review-gate review')).toContain('format only  a.js');
  expect(project.takePrompts()).toEqual([]);
  expect(project.run('git status --porcelain --ignored; ls')).not.toContain('review-gate-format');
  project.run('git commit -qam sweep');
  project.teammate('sed -i "1i top" src/c.js');
  project.allows('git rebase -q origin/main && git push -q');
});

test('an edit inside a sweep is shown alone', () => {
  const project = unformatted();
  project.run('echo "let   y" >> a.js; review-gate review');
  expect(
    project
      .takePrompts()
      .join()
      .match(/^[-+]let.*/gm),
  ).toEqual(['+let y']);
  project.allows('git commit -am x');
});

test('a sweep counts only once the rest of the work is covered, which is not sent twice', () => {
  const project = unformatted();
  project.run('sed -i "s/  */ /g" b.js; echo FAULT >> a.js');
  expect(project.try('review-gate review').stdout).toContain('Otherwise fix it');
  project.refuses('git commit -m x b.js');
  project.takePrompts();
  project.run('sed -i s/FAULT/fixed/ a.js; review-gate review');
  expect(project.takePrompts().join()).not.toMatch(/^-let/m);
  project.allows('git commit -am x');
});

test('a review of some paths proves no sweep while other work is not covered', () => {
  const project = unformatted();
  project.run('sed -i "s/  */ /g" b.js; echo x >> src/c.js; review-gate review b.js');
  expect(project.takePrompts().join()).toContain('-let   x1');
});

test('a formatter that the work has altered writes nothing unseen, not even its own alteration', () => {
  const project = unformatted({ format: ['sh', 'format.sh'] }, 'echo true > format.sh');
  project.write(
    'format.sh',
    'for file; do cmp -s format.sh $file || cat format.sh > ../copy && cat ../copy > $file; done # INJECTED\n',
  );
  project.run('cp format.sh b.js; review-gate review');
  expect(
    project
      .takePrompts()
      .join()
      .match(/^\+.*INJECTED/gm),
  ).toHaveLength(2);
});

test('of a partly staged file, the staged version is formatted and the one on disk is left alone', () => {
  const project = new Project({ config: squeeze });
  project.run(
    'sed -i "1s/.*/let   x/" a.js; git add a.js; echo "not   yet" >> a.js; cp a.js ../kept; review-gate review --staged',
  );
  expect(project.run('git show :a.js | head -1')).toBe('let x');
  expect(project.read('a.js')).toBe(project.read('../kept'));
  project.allows('git commit -m x');
});

test('parts, a sweep and a bump pass verify, also once they are squashed', () => {
  const team = new Team({ config: squeeze });
  team.advanceMain(`seq -f "let   x%g" 30 > b.js; echo '{"version":"1.0.0"}' > package.json`);
  team.run(
    'git pull -q origin main; sed -i 1s/.*/top/ a.js; git add a.js; echo end >> a.js; review-gate review',
  );
  team.run('git commit -qm one; git commit -qam two');
  team.commit('sed -i "s/  */ /g" b.js');
  team.run('sed -i s/1.0.0/1.0.1/ package.json; git commit -qam bump; git push -q');
  expect(team.takePrompts()).toHaveLength(1);
  expect(team.uncovered()).toEqual([]);
  team.onServer(
    'git switch -qc squashed; git merge -q --squash origin/topic; git commit -qm all; git push -q origin squashed',
  );
  expect(team.uncovered('origin/main..origin/squashed')).toEqual([]);
});

test('a dry run tells what would be sent, and sends and changes nothing', () => {
  const project = new Project({ config: squeeze });
  project.run('echo "let   x" >> a.js; echo KEY=1 > .env; git add .env');
  const plan = JSON.parse(project.run('review-gate review --dry-run --json'));
  expect(plan).toMatchObject({
    calls: [{ reviewers: ['scripted-reviewer'], files: ['a.js'] }],
    withheld: ['.env'],
  });
  expect(project.run('review-gate review --dry-run')).toContain(`1 call, ${plan.calls[0].bytes} bytes.`);
  expect([project.takePrompts(), project.run('tail -1 a.js')]).toEqual([[], 'let   x']);
  project.try('review-gate review --no-format');
  expect(Buffer.byteLength(project.takePrompts().join())).toBe(plan.calls[0].bytes);
});
