import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const init = 'review-gate init --yes --agent none';
const state = '.git/review-gate';
const spares = '.git/review-gate-hooks/spare';

/** One unpushed commit from before the gate, on the branch `early`, and debt on top of it. */
function withDebt() {
  const project = new Project({ gated: false });
  project.run('echo early >> b.js; git commit -qam early; git branch early');
  project.install();
  project.edit();
  project.smuggle();
  return project;
}

test.each([
  ['nothing', 'true'],
  ['a damaged baseline', `echo '{' > ${state}/baseline.json`],
  ['a deleted baseline', `rm ${state}/baseline.json`],
  ['a folder in its place', `rm ${state}/baseline.json; mkdir ${state}/baseline.json`],
  ['a deleted state folder', `rm -r ${state}`],
])('after %s, init leaves trust as it was', (_, damage) => {
  const project = withDebt();
  project.run(`${damage}; ${init}`);
  project.refuses('git push origin main');
  project.allows('git push origin early');
});

test('uninstall and init forgive nothing', () => {
  const project = withDebt();
  expect(project.asPerson('review-gate uninstall').status).toBe(0);
  project.install();
  project.refuses('git push origin main');
  project.allows('git push origin early');
});

test('with the spare gone too, only a person who is asked can trust what is there', () => {
  const project = withDebt();
  project.run(`rm -r ${state} .git/review-gate-hooks`);
  expect(project.transcript(init)).toMatchInlineSnapshot(`
    "exit 0
    stdout:
    The baseline was lost, so only commits on a remote are trusted. A person can trust the others: review-gate init
    The stored policy was lost, so the defaults stand in for it. A person can replace it: review-gate init
    Reviewer: scripted-reviewer, which is given the diffs. It can read tracked files too, unless .review-gate.json has "context": "diff".
    The gate is live: a trial commit of unreviewed work was refused."
  `);
  project.asPerson(init);
  project.refuses('git push origin early');

  // Says yes for as long as there are questions.
  const answers =
    "while printf y; do sleep 0.2; done | script -qec 'review-gate init --agent none' /dev/null";
  expect(project.run(answers)).toContain('Wrote a new baseline');
  project.allows('git push origin main');
});

/** Loosens the config, which no commit holds, so that the stored policy is the one in force. */
function withLoosenedConfig() {
  const project = new Project({ gated: false });
  project.run('git rm -q --cached .review-gate.json; git commit -qm untracked');
  project.install();
  project.configure({ mode: 'advise' });
  project.edit();
  return project;
}

test('only a person replaces the stored policy', () => {
  const project = withLoosenedConfig();
  expect(project.transcript(init)).toMatchInlineSnapshot(`
    "exit 0
    stdout:
    Kept the stored policy, which differs from .review-gate.json. A person can replace it: review-gate init
    Reviewer: scripted-reviewer, which is given the diffs. It can read tracked files too, unless .review-gate.json has "context": "diff".
    The gate is live: a trial commit of unreviewed work was refused."
  `);
  expect(project.asPerson(`CLAUDECODE=1 ${init}`).stdout).toContain('Kept the stored policy');
  project.refuses('git commit -am x');
  expect(project.asPerson(init).stdout).toContain('Replaced the stored policy');
  project.allows('git commit -am x');
});

test.each([
  ['Restored policy.json from its spare.', `echo x > ${state}/policy.json`],
  ['The stored policy was lost', `echo x | tee ${state}/policy.json ${spares}/policy.json`],
])('a damaged policy is not replaced by a looser one: %s', (said, damage) => {
  const project = withLoosenedConfig();
  project.run(damage);
  expect(project.run(init)).toContain(said);
  project.refuses('git commit -am x');
  project.refuses('git add .review-gate.json; git commit -m x .review-gate.json');
});

test('where the config is missing, the stored one is written back', () => {
  const project = withLoosenedConfig();
  project.run('rm .review-gate.json');
  expect(project.run(init)).not.toContain('stored policy');
  expect(project.read('.review-gate.json')).toContain('scripted-reviewer');
});

test.each(['baseline.json', 'policy.json', 'version.json'])('a newer %s is left alone', (name) => {
  const project = new Project();
  project.write(`${state}/${name}`, '{"format": 3}');
  project.write(`${state}/dist/newer.cjs`, '');
  expect(project.transcript(init)).toBe(`exit 3
stderr:
review-gate: unavailable: <root>/repo/${state}/${name} was written by a newer review-gate (format 3).
Upgrade review-gate, then run its \`init\`.`);
  expect(project.read(`${state}/${name}`)).toBe('{"format": 3}');
  expect(project.exists(`${state}/dist/newer.cjs`)).toBe(true);
});
