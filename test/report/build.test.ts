import fs from 'node:fs';
import { expect, test } from 'vitest';
import { eventfulProject, ReportProject } from './support.js';

const kinds = (report) => report.rounds.map(({ kind, files }) => `${kind} ${files}`);

test('the Markdown report tells the whole story of a branch', () => {
  expect(eventfulProject().transcript('review-gate report')).toMatchSnapshot();
});

test('a push takes nothing out of the report, and earlier work is not in it', () => {
  const project = new ReportProject();
  project.land('a.js');
  project.run('git push -q origin HEAD:main');
  project.land('a.js');
  project.land('b.js');
  const before = project.report();
  project.run('git push -qu origin feature');
  expect(project.report()).toEqual({ ...before, generated: expect.any(String) });
  expect(before).toMatchObject({ base: { name: 'origin/main' }, commits: 2, state: 'satisfied' });
  expect(kinds(before)).toEqual(['review a.js', 'review b.js']);
  expect(project.states('--base HEAD~')).toEqual({ 'b.js': 'covered' });
});

test('what was pushed past the gate is not called reviewed', () => {
  const project = new ReportProject();
  project.land('b.js');
  project.edit('a.js');
  project.smuggle();
  expect(project.report()).toMatchObject({
    debt: ['a.js'],
    files: [{ state: 'unreviewed', debt: true }, {}],
  });
  project.run('git push -q --no-verify origin feature');
  expect(project.states()).toEqual({ 'a.js': 'trusted', 'b.js': 'covered' });
  expect(project.run('review-gate report')).toMatch(/^## ⚠️ 1 file has no review here\n/);
  expect(project.status().state).toBe('satisfied');
});

test.each(['rebase -q', 'merge -q --no-edit'])('after a %s, it has the same work and rounds', (command) => {
  const project = new ReportProject();
  project.land('a.js');
  project.teammate('sed -i 1s/1/one/ a.js; echo x >> b.js');
  project.run(`git ${command} origin/main`);
  const report = project.report();
  expect(report.files).toMatchObject([{ path: 'a.js', state: 'covered', added: 1, removed: 0 }]);
  expect(kinds(report)).toEqual(['review a.js']);
});

test("a squash keeps its rounds, and another branch's review of the same file stays out", () => {
  const project = new ReportProject();
  project.land('a.js');
  project.run('git switch -qc second main');
  project.land('a.js');
  project.land('a.js');
  project.run('git reset -q --soft main; git commit -qm squashed');
  expect(kinds(project.report())).toEqual(['review a.js', 'review a.js']);
});

test('records of other work are never read', () => {
  const project = new ReportProject();
  project.land('b.js');
  project.run('git push -q origin HEAD:main');
  const folder = '.git/review-gate/records';
  // Reading a folder as a record would fail the command.
  for (const name of fs.readdirSync(project.path(folder)))
    project.run(`rm ${folder}/${name}; mkdir ${folder}/${name}`);
  project.edit('a.js');
  expect(project.states()).toEqual({ 'a.js': 'unreviewed' });
});

test('with no remote, a branch is measured by the local trunk, and the trunk by what init trusted', () => {
  const project = new ReportProject();
  project.run('git remote remove origin; git switch -q main');
  project.land('a.js');
  expect(project.states()).toEqual({ 'a.js': 'covered' });
  project.run('git switch -qc next');
  project.land('b.js');
  expect(project.states()).toEqual({ 'b.js': 'covered' });
});

test('it works before the first commit', () => {
  const project = new ReportProject();
  project.run('git init -q ../new; echo x > ../new/x.js');
  project.cwd = project.path('../new');
  expect(project.report()).toMatchObject({
    base: null,
    head: null,
    files: [{ path: 'x.js', diff: '@@ -0,0 +1 @@\n+x\n' }],
  });
});

test('renames, deletions, binaries, modes and large diffs are told apart', () => {
  const project = new ReportProject();
  project.write('logo.png', Buffer.alloc(64));
  project.run('mv a.js moved.js; rm src/c.js; chmod +x b.js; seq 1 60000 > long.txt');
  expect(
    project
      .report()
      .files.map(({ path, kind, renamedFrom, withheld, notes }) =>
        project.mask([path, kind, renamedFrom, withheld, ...notes].filter(Boolean).join('; ')),
      ),
  ).toEqual([
    'b.js; modified; old mode 100644; new mode 100755',
    'logo.png; added; now: binary file, 64 bytes, id <id>',
    'long.txt; added; too-large',
    'moved.js; renamed; a.js',
    'src/c.js; deleted',
  ]);
});

test('a finding follows its line through an edit, and an approval shows as an override', () => {
  const project = new ReportProject();
  project.edit('a.js', 'FAULT');
  project.try('review-gate review');
  project.run("sed -i '1i top' a.js");
  expect(project.report().findings).toMatchObject([{ status: 'open', line: 21, currentLine: 22 }]);
  project.asPerson("review-gate approve --note 'On purpose'");
  const report = project.report();
  expect(report.findings).toMatchObject([{ status: 'overridden', closedBy: 'Test', reason: 'On purpose' }]);
  expect(kinds(report)).toEqual(['review a.js', 'approve a.js']);
  expect(project.run('review-gate report')).toMatch(/^## ⚠️ Reviewed, with 1 blocking finding set aside\n/);
});

test('no secret enters a report, whether approved, renamed, removed or quoted', () => {
  const project = new ReportProject();
  const key = `-----BEGIN PRIVATE KEY-----\n${'SECRET'.repeat(8)}\n`;
  project.write('old.js', key);
  project.run('echo OLD=SECRET > prod.env; seq 100 110 >> prod.env');
  project.smuggle();
  project.run(
    'git push -q --no-verify origin HEAD:main; mv prod.env notes.txt; echo >> notes.txt; echo gone > old.js',
  );
  project.write('key.md', key);
  project.run('echo A=SECRET > .env; echo B=SECRET > .env.local; git add .env');
  project.asPerson('review-gate approve .env notes.txt prod.env');
  project.edit('a.js');
  project.raise(
    { file: '.env', title: 'A=SECRET', detail: 'A=SECRET' },
    { file: 'a.js', title: 'Key', detail: key },
  );
  expect(project.states()).toMatchObject({ '.env': 'covered', 'key.md': 'exempt' });
  expect(project.report().findings).toHaveLength(2);
  for (const format of ['md', 'json', 'sarif', 'html']) {
    expect(project.run(`review-gate report --format ${format}`)).not.toContain('SECRET');
  }
});

test('a bad base or format is a usage error', () => {
  const project = new ReportProject();
  const unrelated = project.run('git commit-tree -m root HEAD^{tree}');
  const tries = ['--base nowhere', `--base ${unrelated}`, '--format pdf'];
  expect(tries.map((args) => project.transcript(`review-gate report ${args}`)).join('\n')).toMatchSnapshot();
});

test('in the middle of a merge, it shows the conflict and nothing that came from the trunk', () => {
  const project = new ReportProject();
  project.land('a.js');
  project.teammate('echo theirs >> a.js; echo theirs >> b.js');
  project.try('git merge origin/main');
  expect(project.states()).toEqual({ 'a.js': 'unreviewed' });
  project.run("sed -i '/^[<=>]/d' a.js");
  project.review();
  project.run('git commit -qam merged; git push -q origin feature');
  expect(project.states()).toEqual({ 'a.js': 'covered' });
  expect(kinds(project.report())).toEqual(['review a.js', 'review a.js']);
});

test('a finding that does not block stays in the report once it is committed and pushed', () => {
  const project = new ReportProject();
  project.edit();
  const { Slow } = project.raise({ file: 'a.js', line: 21, title: 'Slow' });
  project.run('git commit -qam slow; git push -q origin feature');
  expect(project.report()).toMatchObject({
    files: [{ state: 'covered', findings: [Slow] }],
    findings: [{ id: Slow, status: 'open', blocking: false, currentLine: 21 }],
  });
});
