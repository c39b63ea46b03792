import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const checkpoints = { config: { checkpoints: 'wip' } };
const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
const fault = { severity: 'major', file: 'a.js', title: 'Divides by zero' };

/** With these files in trusted history. */
function withFiles(script: string, config = {}) {
  const project = new Project({ config });
  project.teammate(script);
  project.run('git pull -q');
  return project;
}

function promptOf(project: Project, args = '') {
  project.takePrompts();
  project.try(`review-gate review ${args}`);
  return project.takePrompts().join();
}

test("each folder's instructions are sent once, as the parent has them", () => {
  const project = withFiles(
    'mkdir web; echo top-rule > AGENTS.md; ln -s AGENTS.md CLAUDE.md; echo src-rule > src/REVIEW.md; echo web-rule > web/AGENTS.md',
  );
  project.run('echo edit >> src/c.js; echo pass-it > src/REVIEW.md');
  const prompt = promptOf(project);
  expect(prompt.match(/^(\w+-rule|pass-it)$/gm)).toEqual(['top-rule', 'src-rule']);
  expect(prompt).toContain('\n+pass-it\n');
});

test('a glob finds instructions, and what it matches is not exempt', () => {
  const project = withFiles('mkdir rules; echo one-rule > rules/one.md', { instructions: ['rules/*.md'] });
  project.edit('rules/two.md');
  project.refuses('git add -A && git commit -m x');
  expect(promptOf(project)).toMatch(/from rules\/one.md:\n.*\none-rule\n/);
});

test('the other files are named with their states, but no untracked one that was not asked about', () => {
  const project = new Project();
  project.run('echo one >> b.js; review-gate review; echo two >> a.js; echo three >> src/c.js');
  project.run('echo unsent > notes.md; echo KEY=unsent > .env; git add notes.md .env');
  project.run('echo unsent > private.txt; echo KEY=unsent > .env.local');
  const prompt = promptOf(project, 'a.js');
  expect(/<files \w+>\n(.*)\n<\/files/s.exec(prompt)?.[1]?.split('\n')).toEqual([
    'withheld: .env (new)',
    'reviewed: b.js',
    'exempt: notes.md (new)',
    'to be reviewed: src/c.js',
  ]);
  expect(prompt).not.toContain('unsent');
});

test("the author's message and those of unreviewed commits are sent, masked", () => {
  const project = new Project(checkpoints);
  project.edit();
  project.run(`git commit -am 'wip: retry with ${token}' -s`);
  const prompt = promptOf(project, `--message 'Log in with ${token}'`);
  expect(prompt).toContain('>\nLog in with [secret 1]\n---\nwip: retry with [secret 1]\n</messages');
});

test.each([
  ['repository', false],
  ['diff', true],
])('under "context": "%s", a long deleted file is sent in full: %s', (context, isSent) => {
  const project = withFiles('(echo "function gone() {"; seq -f "  step(%g);" 200; echo "}") > old.js', {
    context,
  });
  project.run('git rm -q old.js');
  const prompt = promptOf(project);
  expect(prompt).toContain('\n-function gone() {\n');
  expect([prompt.includes('step(100)'), !prompt.includes('read_file')]).toEqual([isSent, isSent]);
});

test('a dismissal is sent only where its code is', () => {
  const project = new Project();
  project.edit('a.js', 'ratio(1, 0)');
  project.answer({ findings: [{ ...fault, line: 21 }] });
  project.try('review-gate review');
  project.answer();
  project.asPerson(`review-gate dismiss ${project.status().findings[0]?.id} --reason meant`);
  project.edit();
  expect(promptOf(project)).toContain('dismissed: meant');
  project.run('git checkout -q a.js; echo other >> a.js');
  expect(promptOf(project)).toMatch(/^(?!.*dismissed).*\+other/s);
});

test('unrelated work on a file is told of its open finding, and is not held by it', () => {
  const project = new Project();
  project.edit('a.js', 'ratio(1, 0)');
  project.answer({ findings: [fault] });
  project.try('review-gate review');
  project.answer();
  project.run('git checkout -q a.js');
  project.land('b.js');
  project.run('sed -i 1s/.*/top/ a.js');
  expect(promptOf(project)).toMatch(/not held against this change.*\n.*\nmajor a.js: Divides by zero/);
  project.allows('git commit -am x');
});

test('a quote sets the line', () => {
  const project = new Project();
  project.write('a.js', 'same();\nlet total =\n  1 / 0;\nother();\nother();\nsame();\n');
  const quotes = [
    [5, 'total = 1/0'],
    [3, 'let total =\n  1 / 0'],
    [5, 'same()'],
    [1, '-old\n+  1 / 0;\n+other();'],
    [4, 'nowhere'],
  ];
  project.answer({ findings: quotes.map(([line, quote], n) => ({ ...fault, title: `t${n}`, line, quote })) });
  project.try('review-gate review');
  expect(project.status().findings.map(({ line }) => line)).toEqual([2, 3, 6, 3, 4]);
});

test('after a rebase, only the resolution is shown, with all that it changes', () => {
  const project = new Project();
  project.run(
    'sed -i 2s/.*/mine/ a.js; seq -f "reviewed%g" 40 >> a.js; review-gate review; git commit -am x',
  );
  project.teammate('sed -i 2s/.*/upstream/ a.js');
  project.try('git rebase origin/main');
  project.run('(echo 1; echo both; seq 3 20; seq -f "reviewed%g" 39; echo smuggled) > a.js; git add a.js');
  const prompt = promptOf(project);
  expect(prompt).toContain('\nconflict: ');
  expect(prompt.match(/^[-+].*/gm)?.join(' ')).toBe(
    '-<<<<<<< ours -upstream -||||||| base -2 -======= -mine ->>>>>>> theirs +both -reviewed40 +smuggled',
  );
  project.allows('GIT_EDITOR=true git rebase --continue && git push');
});

test('a change that was never reviewed is shown whole after a rebase', () => {
  const project = new Project(checkpoints);
  project.run(
    'sed -i 2s/.*/mine/ a.js; review-gate review; seq -f "unseen%g" 40 >> a.js; git commit -am wip',
  );
  project.teammate('sed -i 2s/.*/upstream/ a.js');
  project.try('git rebase origin/main');
  project.run('(echo 1; echo both; seq 3 20; seq -f "unseen%g" 40) > a.js; git add a.js');
  expect(promptOf(project).match(/^\+unseen/gm)).toHaveLength(40);
});

test("a range is shown whole from the merge base, by BASE's instructions, and without its secrets", () => {
  const project = new Project();
  project.teammate(
    'git switch -qc pr; echo theirs >> a.js; echo KEY=hunter2 > .env; echo pass-it > AGENTS.md',
  );
  project.run(
    'echo base-rule > REVIEW.md; echo later >> b.js; review-gate review; git add -A; git commit -m x',
  );
  for (const range of ['main..origin/pr', '...origin/pr']) {
    const prompt = promptOf(project, `--range ${range}`);
    expect(prompt.match(/^([-+](theirs|later|pass-it)|base-rule)$|hunter2/gm)).toEqual([
      'base-rule',
      '+pass-it',
      '+theirs',
    ]);
  }
});

test("a range's findings count, a longer range does not resolve them, and a fix does", () => {
  const project = new Project(checkpoints);
  project.teammate('echo older >> b.js');
  project.run('git pull -q; git switch -qc topic');
  project.land();
  project.answer({ findings: [fault] });
  expect(project.try('review-gate review --range main..topic').status).toBe(1);
  project.refuses('git push origin topic');
  const { findings, next } = project.status('--range main..topic');
  expect(next).toBe('review-gate review --range main..topic');

  project.answer({ findings: [], resolved: findings.map(({ id }) => id) });
  expect(project.try('review-gate review --range main..topic').status).toBe(1);
  expect(project.try('review-gate review --range main~1..topic').status).toBe(1);
  project.run('echo fix >> a.js; git commit -am wip; review-gate review --range main..topic');
  project.allows('git push origin topic');
});

test('a range that is checked out has its policy shown, and none of its code run', () => {
  const project = new Project();
  const policy = JSON.stringify({ reviewer: { command: ['touch', 'ran'] }, exempt: ['a.js'] });
  project.teammate(`git switch -qc pr; echo theirs >> a.js; echo '${policy}' > .review-gate.json`);
  project.run('git switch -q pr');
  expect(promptOf(project, '--range main..pr')).toMatch(/\+.*"touch".*\+theirs/s);
  expect(project.exists('ran')).toBe(false);
});

test("a range's finding can be disputed, or overridden by a person", () => {
  const project = new Project();
  project.teammate('git switch -qc pr; echo theirs >> a.js; echo more >> b.js');
  const range = '--range main..origin/pr';
  project.answer({ findings: [fault, { ...fault, file: 'b.js' }] });
  project.try(`review-gate review ${range}`);
  const [first, second] = project.status(range).findings.map(({ id }) => id);
  project.answer({ findings: [], resolved: [first] });
  project.try(`review-gate dispute ${first} --reason meant ${range}`);
  expect(project.run(`review-gate findings ${range} || true`).match(/F-\w+/g)).toEqual([second]);
  expect(project.asPerson(`review-gate approve ${range}`).status).toBe(0);
});

test.each([
  ['main', 'is not a range'],
  ['main..nowhere', '"nowhere" is not a commit'],
  ['main..main --staged', 'cannot be used with'],
])('--range %s is refused', (range, message) => {
  expect(new Project().try(`review-gate review --range ${range}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
