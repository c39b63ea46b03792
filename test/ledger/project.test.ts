import { expect, test } from 'vitest';
import { ReportProject } from '../report/support.js';

const file = 'docs/deferred-work.md';
const add = (title: string, more = '') => `review-gate ledger add --title '${title}' --reason Later ${more}`;
const list = (project) => JSON.parse(project.run('review-gate ledger list --all --json'));
const undated = (text: string) => text.replace(/\d{4}-\d\d-\d\d/g, '<date>');

/** Where ids count upwards. */
function onMain(options?) {
  const project = new ReportProject(options);
  project.run('git switch -q main');
  return project;
}

test('entries are added, decided, closed and listed, from any folder', () => {
  const project = onMain();
  project.cwd = project.path('src');
  const transcript = [
    'review-gate ledger list',
    add('First', '--location a.js:3 --severity Major'),
    add('Second \x1b[2J\n### DW-9: Phantom'),
    add('First', '--location a.js:3 --severity Major'),
    add('Third', '--severity huge'),
    "review-gate ledger decide 1 --label Accept --detail 'The proxy caps it'",
    'review-gate ledger decide DW-7 --label Accept',
    "review-gate ledger decide DW-1 --label ' '",
    'review-gate ledger done dw-1 DW-7 --note Fixed',
    'review-gate ledger done DW-1 --note Again',
    `printf '\\n- source_spec: old.md\\n  summary: From before\\n' >> ../${file}; review-gate ledger list`,
    'review-gate ledger list --all',
  ].map((command) => project.transcript(command));
  expect(transcript.join('\n')).toMatchSnapshot();
  expect(undated(project.mask(project.read(`../${file}`).replace('\x1b', 'ESC')))).toMatchSnapshot();
  expect(list(project)).toMatchObject([
    { id: 'DW-1', title: 'First', status: 'done', legacy: false },
    { id: 'DW-2', status: 'open', legacy: false },
    { id: null, title: 'From before', status: 'open', legacy: true },
  ]);
});

test('commands that run at once lose nothing, and leave no lock in the worktree', () => {
  const project = onMain();
  project.run(`for n in 1 2 3 4; do review-gate ledger add --title "T$n" --reason R & done; wait`);
  expect(list(project).map(({ id }) => id)).toEqual(['DW-1', 'DW-2', 'DW-3', 'DW-4']);
  expect(project.run('git status --porcelain -uall')).toBe(`?? ${file}`);
});

test('the policy in force names the ledger, and an edit to it does not', () => {
  const project = onMain({ config: { ledger: 'LATER.md' } });
  project.configure({ ledger: 'b.js' });
  expect(project.run(add('First'))).toBe('Added DW-1 to LATER.md.');
});

test.each([
  [`mkdir docs; ln -s ../../outside/x.md ${file}`, 'out of the worktree'],
  ['ln -s ../outside docs', 'out of the worktree'],
  [`mkdir docs; ln -s ../.git/x.md ${file}`, "into git's own files"],
  ['ln -s .git/hooks docs', "into git's own files"],
  [`mkdir docs; ln -s ../a.js ${file}`, 'to another kind of file'],
])('nothing is written after `%s`', (link, where) => {
  const project = onMain();
  project.run(`mkdir ../outside; ${link}`);
  expect(project.try(add('Planted'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`leads ${where}.`),
  });
  expect(project.try('grep -rl Planted . ../outside').stdout).toBe('');
});

test('a link to Markdown in the worktree is followed', () => {
  const project = onMain();
  project.run(`mkdir docs; ln -s ../LATER.md ${file}; ${add('First')}; test -L ${file}`);
  expect(project.read('LATER.md')).toContain('### DW-1: First');
});

test('a review is told the open entries for its files, and goes on if the ledger cannot be read', () => {
  const project = onMain();
  project.run(`${add('About a', '--location a.js:3')}; ${add('About b', '--location b.js')}`);
  project.land('a.js');
  expect(project.takePrompts()[0].match(/.*deferred as.*/g)).toEqual(['a.js:3: About a (deferred as DW-1)']);
  project.run(`mv ${file} ../outside.md; ln -s ../../outside.md ${file}`);
  project.edit('a.js');
  expect(project.try('review-gate review a.js')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('leads out of the worktree. The reviewer was not told what is deferred.'),
  });
  expect(project.takePrompts()[0]).not.toContain('About a');
});

test('only a person defers a blocking finding, and then the commit goes through', () => {
  const project = onMain();
  project.edit('a.js', 'FAULT');
  project.try('review-gate review');
  const command = `review-gate defer ${project.status().findings[0].id} --reason 'Next release'`;
  expect(project.try(command)).toMatchObject({ status: 2, stderr: expect.stringContaining('Only a person') });
  expect(project.exists(file)).toBe(false);
  project.refuses('git commit -qam fault');

  expect(project.mask(project.asPerson(command).stdout)).toBe(`Deferred <finding> as DW-1 in ${file}.`);
  expect(project.mask(project.read(file))).toMatchSnapshot();
  project.allows('git add -A && git commit -qm fault');
  expect(project.try(command).stderr).toContain('is closed already');
});

test('a finding that could not be filed stays open', () => {
  const project = onMain();
  project.edit();
  const { Slow } = project.raise({ file: 'a.js', title: 'Slow' });
  project.write(file, Buffer.from([0xff]));
  expect(project.try(`review-gate defer ${Slow} --reason Later`).status).toBe(2);
  expect(project.status().findings).toHaveLength(1);
});

const plan = {
  workflow: 'deferred-sweep-triage',
  open_ids: ['DW-1', 'DW-2'],
  already_resolved: [{ id: 'DW-1', evidence: 'src/c.js:1 has it' }],
  decisions: [
    {
      id: 'DW-2',
      question: 'Keep it?',
      options: [
        { key: 'drop', label: 'Drop', effect: 'close', resolution: 'Nobody uses it' },
        { key: 'keep', label: 'Keep', effect: 'keep-open' },
      ],
      recommendation: 'drop',
    },
  ],
};

function withTwoEntries() {
  const project = onMain();
  project.run(`${add('First', '--location src/c.js:1')}; ${add('Second', '--location key.txt')}`);
  project.answer(`\`\`\`json\n${JSON.stringify(plan)}\n\`\`\``);
  return project;
}

test('with no terminal, triage applies the plan and leaves its decisions', () => {
  const project = withTwoEntries();
  const before = project.read(file);
  expect(JSON.parse(project.run('review-gate ledger triage --dry-run --json'))).toMatchObject({
    plan: { already_resolved: plan.already_resolved },
    closed: [],
  });
  expect(project.read(file)).toBe(before);
  expect(project.transcript('review-gate ledger triage', 'drop\n')).toMatchSnapshot();
  expect(list(project).map(({ status }) => status)).toEqual(['done', 'open']);
});

test.each([
  ['\r', 'status: open'],
  ['j\r', 'resolution: closed by human decision: Nobody uses it\ndecision: <date> Drop — Nobody uses it'],
])('a person who types %j decides so', (keys, ending) => {
  const project = withTwoEntries();
  project.asPerson('review-gate ledger triage', keys);
  expect(undated(list(project)[1].text).slice(-ending.length)).toBe(ending);
  expect(list(project)[0].status).toBe('done');
});

test('triage quotes the code at a location unless it holds a key, and gives a bad answer one more try', () => {
  const project = withTwoEntries();
  project.write('key.txt', `-----BEGIN PRIVATE KEY-----\n${'SECRET'.repeat(8)}\n`);
  project.smuggle();
  project.run('git push -q --no-verify origin main');
  project.answer('I would rather not.');
  expect(project.transcript('review-gate ledger triage')).toMatchSnapshot();
  const prompts = project.takePrompts();
  expect(prompts).toHaveLength(2);
  expect(prompts[0].match(/"code":.*/g)).toEqual(['"code":"1: c"}']);
});

test('with nothing open, no reviewer is asked', () => {
  const project = onMain();
  expect(project.run('review-gate ledger triage')).toBe(`Nothing is open in ${file}.`);
  expect(project.takePrompts()).toEqual([]);
});
