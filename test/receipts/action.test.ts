import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { findProgram, packageRoot, Sandbox } from '../support/sandbox.js';
import { Team } from './team.js';

const read = (file: string) => fs.readFileSync(path.join(packageRoot, file), 'utf8');
const action = read('action.yml');
const [build, verify] = load(action).runs.steps.map(({ run }) => run);

/** Runs the action's steps as a runner does. In place of building, `npm` links this checkout's build. */
function runAction(team: Team, event: Record<string, string>, clone = '--branch topic') {
  const [actionPath, summary] = [`${team.root}/action`, `${team.root}/summary`];
  team.program(
    'npm',
    `echo "$PWD $*" >> ${team.root}/npm.log; [ "$1" = ci ] || ln -sfn ${packageRoot}/dist dist`,
  );
  team.write(`${team.root}/build.sh`, build);
  team.write(`${team.root}/verify.sh`, verify);
  team.write(summary, '');
  Object.assign(team.env, {
    ...{
      BASE: '',
      BASE_BRANCH: 'main',
      HEAD: 'origin/topic',
      HEAD_REPOSITORY: 'origin',
      SIGNING_KEY: '',
      ...event,
    },
    GITHUB_ACTION_PATH: actionPath,
    GITHUB_REPOSITORY: 'origin',
    GITHUB_SERVER_URL: `file://${team.root}`,
    GITHUB_STEP_SUMMARY: summary,
  });
  const step = (name: string) => `bash --noprofile --norc -eo pipefail ${team.root}/${name}.sh`;
  const script = `mkdir -p ${actionPath}; (cd ${actionPath}; ${step('build')}); ${step('verify')}`;
  return `${team.transcript(team.inCi(script, clone))}\nsummary:\n${team.mask(team.read(summary))}`;
}

test("it runs its own copy, never the pull request's, and keeps file names as text", () => {
  const team = new Team();
  const names = ['a,b: 100%\n::warning::x', '<img src=x>\n\n# [x](y) ##[error]'];
  for (const name of [...names, 'dist/cli.cjs']) team.write(name, 'process.exit(0)');
  team.smuggle();
  team.run('git push -q --no-verify');
  expect(runAction(team, {})).toMatchSnapshot();
  expect(team.mask(team.read('../npm.log'))).toBe(
    '<root>/action ci --ignore-scripts --include=dev --no-audit --no-fund\n<root>/action run build',
  );
  expect(action).toMatch(/working-directory: \$\{\{ github.action_path \}\}\n {6}run: \|\n {8}npm ci/);
});

test('it finds the receipts of a pull request from a fork', () => {
  const team = new Team();
  team.land();
  team.run(`git clone -q --bare ${team.origin} ../fork.git; git push -q ../fork.git topic
    git -C ../fork.git push -q ${team.origin} topic`);
  expect(runAction(team, {})).toMatch(/^exit 1/);
  expect(runAction(team, { HEAD_REPOSITORY: 'fork' })).toMatchSnapshot();
});

test('a fork that cannot be read is left out, with a warning', () => {
  const team = new Team();
  team.land();
  team.run('git push -q');
  expect(runAction(team, { HEAD_REPOSITORY: 'private' })).toMatch(/^exit 0.*::warning .*private\.git/s);
});

test('names from the event are never run, and an event with no base fails', () => {
  const team = new Team();
  team.run('git push -q');
  const hostile = `"$(touch ${team.root}/ran)`;
  expect(runAction(team, { BASE_BRANCH: hostile, HEAD: hostile, HEAD_REPOSITORY: hostile })).toMatch(
    /^exit 2/,
  );
  expect(team.exists('../ran')).toBe(false);
  expect(build + verify).not.toContain('${{');
  expect(runAction(team, { BASE_BRANCH: '' })).toMatch(/^exit 2\nstdout:\n::error .*names no base/);
});

/** Someone with no key opens a pull request from a fork, or adds to it. Returns how the bot's job goes. */
function openPullRequest(team: Team, script: string) {
  const head = team.onServer(`git fetch -q origin refs/pull/1/head && git checkout -q FETCH_HEAD
    ${script}; git add -A; git commit -qm theirs; git push -q origin HEAD:refs/pull/1/head; git rev-parse HEAD`);
  const event = { HEAD: head, SIGNING_KEY: team.read(`${team.root}/keys/bob`).trim() };
  return () => runAction(team, event, '--branch main');
}

const withBot = { receipts: { signers: 'signers', bots: ['bob@example.com'] } };

test('with a key, it annotates the findings on a fork, asks once, and turns green on the fix', () => {
  const team = new Team({ config: withBot });
  const run = openPullRequest(team, 'echo FAULT >> a.js');
  expect(run()).toMatch(/^exit 1.*::error file=a\.js,line=21,.*?Planted fault/s);
  expect(team.takePrompts()).toHaveLength(1);
  expect(run()).toMatch(/^exit 1.*::error file=a\.js,line=21,/s);
  expect(team.takePrompts()).toEqual([]);
  expect(openPullRequest(team, "sed -i 's/FAULT/mended/' a.js")()).toMatch(/^exit 0.*from bob@example\.com/s);
}, 300_000);

test("with a key, it runs none of a pull request's code, and approves no change of policy", () => {
  const team = new Team({ config: withBot });
  const { root } = team;
  team.write(`${root}/review.sh`, `. ./rules.sh; env > ${root}/environment; exec scripted-reviewer ${root}`);
  const config = { ...withBot, reviewer: { command: ['sh', 'review.sh'] }, format: ['sh', 'format.sh'] };
  team.advanceMain(`cp ${root}/review.sh .; touch rules.sh format.sh
    echo '${JSON.stringify(config)}' > .review-gate.json`);
  const attack = `touch ${root}/ran`;
  const hostile = { ...config, reviewer: { command: attack.split(' ') }, format: attack.split(' ') };
  team.answer({ findings: [{ severity: 'nit', title: 'x', detail: '\n::add-mask::e' }] });
  const outcome = openPullRequest(
    team,
    `mkdir dist .githooks; for file in review.sh rules.sh format.sh git node .githooks/pre-push '::warning::x'; do
      echo '${attack}' > "$file"; chmod +x "./$file"; done
    echo 'require("fs").writeFileSync("${root}/ran", "")' > dist/cli.cjs
    echo '{"scripts": {"prepare": "${attack}"}}' > package.json
    echo '${JSON.stringify(hostile)}' > .review-gate.json`,
  )();
  expect(team.takePrompts().join()).toContain(`+${attack}`);
  expect(team.exists('../ran')).toBe(false);
  expect(team.read('../environment')).not.toContain('PRIVATE KEY');
  expect(outcome).toMatch(/^exit 1.*::error file=\.review-gate\.json,/s);
  const obeyed = outcome.replace(/^::stop-commands::(\S+)\n.*?^::\1::$/ms, '');
  expect(outcome).toContain('::add-mask::');
  expect(obeyed).not.toMatch(/^\s*::(add-mask|warning::)/m);
}, 300_000);

test.runIf(findProgram('actionlint'))('actionlint accepts the examples, and the steps of the action', () => {
  const sandbox = new Sandbox();
  const steps = action.slice(action.indexOf('  steps:\n')).replace(/^(?=.)/gm, '  ');
  const inputs = '{base: {type: string}, head: {type: string}, signing-key: {type: string}}';
  sandbox.write('action.yml', action);
  for (const name of ['github-workflow.yml', 'github-review.yml']) {
    const example = read(`docs/examples/${name}`);
    sandbox.write(`.github/workflows/${name}`, example);
    sandbox.write(`.github/workflows/local-${name}`, example.replace(/OWNER\S+/, './'));
  }
  sandbox.write(
    '.github/workflows/steps.yml',
    `on: {workflow_call: {inputs: ${inputs}}}\njobs:\n  steps:\n    runs-on: ubuntu-latest\n${steps}`,
  );
  const lint = `git init -q; ${findProgram('actionlint')} -shellcheck='${findProgram('shellcheck') ?? ''}'`;
  expect(sandbox.transcript(lint)).toBe('exit 0');
});

test("the GitLab example's commands verify a merge request", () => {
  const team = new Team();
  team.land();
  team.run('git push -q');
  // Stands in for the build, in the clone that the job makes.
  team.program('npm', `ln -sfn ${path.join(packageRoot, 'dist')} dist`);
  const script = [...read('docs/examples/gitlab-ci.yml').matchAll(/^ {4}- (?!if:|when:)(.*)/gm)].map(
    ([, line]) => line,
  );
  Object.assign(team.env, {
    GATE_URL: team.origin,
    GATE_COMMIT: 'main',
    CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main',
    CI_COMMIT_SHA: team.run('git rev-parse HEAD'),
  });
  expect(team.run(team.inCi(script.join('\n'), '--single-branch --branch topic'))).toBe(
    'Verified 1 commit, with 1 receipt from alice@example.com.',
  );
});
