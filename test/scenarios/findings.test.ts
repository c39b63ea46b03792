import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const major = (file?: string) => ({
  findings: [{ severity: 'major', file, title: 'Off by one', detail: 'The last item is lost.' }],
});
const minor = { findings: [{ severity: 'minor', file: 'a.js', title: 'Odd name', detail: '' }] };
const silent = { findings: [] };

function blocked(config = {}) {
  const project = new Project({ config });
  project.edit('a.js', 'FAULT');
  expect(project.try('review-gate review').status).toBe(1);
  project.takePrompts();
  return { project, id: project.status().findings[0].id };
}

test('a blocking finding is shown with its code, and refuses the commit', () => {
  const { project } = blocked();
  expect(project.transcript('review-gate status')).toMatchInlineSnapshot(`
    "exit 1
    stdout:
    1 change has blocking findings.

      has findings  a.js

    <finding>  blocker  a.js:21  Planted fault
        Take it out.
          19 | 19
          20 | 20
        > 21 | FAULT

    If a finding is wrong, tell the reviewer why: \`review-gate dispute <finding> --reason TEXT\`.
    Otherwise fix it, then:
      review-gate review"
  `);
  expect(project.transcript('git commit -am x')).toMatchInlineSnapshot(`
    "exit 1
    stderr:
    review-gate: commit refused: 1 change has blocking findings.

      has findings  a.js

      <finding>  blocker  a.js:21  Planted fault

    If a finding is wrong, tell the reviewer why: \`review-gate dispute <finding> --reason TEXT\`.
    Otherwise fix it, then:
      review-gate review"
  `);
});

test('where the fault is staged and its fix is not, the refusal says to stage it', () => {
  const project = new Project({ config: { checkpoints: 'wip' } });
  project.run('echo FAULT >> a.js; git add a.js; review-gate review || sed -i s/FAULT/fixed/ a.js');
  project.review();
  expect(project.refuses('git commit -m done')).toContain('fix it and stage the fix');
  project.allows('git add a.js && git commit -m done');
});

test('a fix is reviewed with the finding, and clears it', () => {
  const { project, id } = blocked();
  project.run('sed -i s/FAULT/fixed/ a.js');
  expect(project.status().findings).toMatchObject([{ id }]);
  project.review();
  expect(project.takePrompts().join()).toContain(`${id} blocker a.js:21: Planted fault`);
  project.allows('git commit -am x && git push');
});

test('a fix in another file clears it', () => {
  const { project } = blocked();
  project.edit('a.test.js');
  project.review();
  project.allows('git add -A && git commit -m x');
});

test.each([
  ['asking again', 'true'],
  ['a token edit', 'echo x >> a.js'],
  ['a rewrite', '(echo FAULT; seq 500 600) > a.js'],
  ['a rename', 'mv a.js z.js'],
  ['a rename and an edit', 'mv a.js z.js; echo x >> z.js'],
  ['a pull', 'git pull -q --rebase --autostash'],
  ['a pull and an edit', 'git pull -q --rebase --autostash; echo x >> a.js'],
  [
    'a review of other work in between',
    'git stash -q; echo x >> b.js; review-gate review; git stash pop -q; echo x >> a.js',
  ],
  ['a move to another worktree', 'git stash -q; git worktree add -q ../other; cd ../other; git stash pop -q'],
])('%s does not erase a finding', (_, dodge) => {
  const { project } = blocked();
  project.teammate('sed -i 1s/.*/top/ a.js');
  project.answer(silent);
  project.run(dodge);
  if (project.exists('../other')) project.cwd = project.path('../other');
  expect(project.try('review-gate review').status).toBe(1);
  expect(project.refuses('git add -A && git commit -m x')).toContain('Planted fault');
});

test('renaming a file that was never committed does not erase a finding', () => {
  const project = new Project();
  project.run('seq 50 > new.js');
  project.answer(major('new.js'));
  project.try('review-gate review');
  project.answer(silent);
  project.try('mv new.js moved.js; echo x >> moved.js; review-gate review');
  expect(project.status().findings).toMatchObject([{ file: 'moved.js', title: 'Off by one' }]);
  project.refuses('git add -A && git commit -m x');
});

test('the faulty version stays refused after the fix, while it is staged', () => {
  const { project } = blocked();
  project.run('git add a.js && sed -i s/FAULT/fixed/ a.js');
  expect(project.try('review-gate review')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('The index holds an earlier version of a.js'),
  });
  project.refuses('git commit -m x');
  project.allows('git commit -am x');
});

test('a second pass over the same work cannot resolve a finding', () => {
  const project = new Project({ config: { passes: 2, blockOn: 'blocker' } });
  project.edit();
  project.edit('b.js');
  project.answer({ findings: [{ ...major('a.js').findings[0], severity: 'blocker' }] });
  project.try('review-gate review');
  project.answer();
  expect(project.try('review-gate review').status).toBe(1);
  expect(project.takePrompts()).toHaveLength(2);
  expect(project.refuses('git commit -m x a.js')).toContain('has blocking findings');
});

test.each([undefined, 'not-shown.js'])('a finding on file %s holds every change in its review', (file) => {
  const project = new Project();
  project.edit();
  project.edit('b.js');
  project.answer(major(file));
  project.try('review-gate review');
  project.refuses('git commit -m x b.js');
});

test.each(['a.js', './a.js', 'b/a.js', '<top>/a.js'])('a finding on %s holds that file alone', (spelling) => {
  const project = new Project();
  project.edit();
  project.edit('b.js');
  project.answer(major(spelling.replace('<top>', project.cwd)));
  project.try('review-gate review');
  project.allows('git commit -m x b.js');
  project.refuses('git commit -m x a.js');
});

test('the same fault in another worktree is held by its finding', () => {
  const { project } = blocked();
  project.answer(silent);
  project.try(
    'git worktree add -q ../other; cd ../other; echo FAULT >> a.js; echo x >> a.js; review-gate review',
  );
  expect(project.refuses('git -C ../other commit -am x')).toContain('Planted fault');
});

test('a finding in one worktree does not hold another', () => {
  const { project } = blocked();
  project.run('git worktree add -q ../other');
  project.cwd = project.path('../other');
  project.answer(silent);
  project.land();
  expect(project.takePrompts().join()).not.toContain('Planted fault');
});

test.each([
  ['major', 0],
  ['minor', 1],
])('with blockOn %s, a minor finding exits %i', (blockOn, status) => {
  const project = new Project({ config: { blockOn } });
  project.edit();
  project.answer(minor);
  expect(project.try('review-gate review').status).toBe(status);
  expect(project.try('git commit -am x').status).toBe(status);
});

test('a floor of passes is met by that many reviews, or by one with no findings', () => {
  const project = new Project({ config: { passes: 2 } });
  project.edit();
  project.answer(minor);
  expect(project.try('review-gate review').status).toBe(1);
  project.refusesUntilReviewed('git commit -am x');
  project.answer(silent);
  project.land('b.js');
});

test('a dispute goes to the reviewer with the diff, and only the reviewer decides it', () => {
  const project = new Project();
  project.edit('a.js', 'disputed');
  project.answer(major('a.js'));
  project.try('review-gate review');
  const [{ id }] = project.status().findings;
  project.answer(silent);
  expect(project.try(`review-gate dispute ${id} --reason "the list is never empty"`).status).toBe(1);
  expect(project.takePrompts().at(-1)).toMatch(/the list is never empty.*\n\+disputed\n/s);
  project.answer();
  project.allows(`review-gate dispute ${id} --reason "see the caller" && git commit -am x`);
});

test('only a person dismisses a blocking finding, and later reviews are told', () => {
  const { project, id } = blocked();
  const dismiss = `review-gate dismiss ${id} --reason "it is a fixture"`;
  expect(project.transcript(dismiss)).toMatchInlineSnapshot(`
    "exit 2
    stderr:
    review-gate: Only a person can dismiss a blocking finding, and there is no terminal here.
    Ask the user to run this in a terminal of their own:
      review-gate dismiss <finding> --reason 'it is a fixture'"
  `);
  expect(project.asPerson(`CLAUDECODE=1 ${dismiss}`).status).toBe(2);
  expect(project.asPerson(dismiss).status).toBe(0);
  project.allows('git commit -am x');
  project.land();
  expect(project.takePrompts().join()).toContain('a.js: Planted fault (blocker, dismissed: it is a fixture)');
});

test('anyone may dismiss a finding that does not block', () => {
  const project = new Project();
  project.edit();
  project.answer(minor);
  project.review();
  project.run(`review-gate dismiss ${project.status().findings[0].id} --reason taste`);
  expect(project.run('review-gate findings')).toBe('No open findings.');
});

test('after maxRounds the reviewer is not asked again, and a person decides', () => {
  const { project } = blocked({ maxRounds: 2 });
  project.answer(silent);
  project.try('echo x >> a.js; review-gate review');
  project.takePrompts();
  expect(project.transcript('echo y >> a.js; review-gate review')).toMatchInlineSnapshot(`
    "exit 1
    stdout:
    1 change is unreviewed.

      unreviewed  a.js

    <finding>  blocker  a.js:21  Planted fault
        Take it out.
          19 | 19
          20 | 20
        > 21 | FAULT

    After 2 rounds with blocking findings, a person decides, in a terminal:
      review-gate approve"
  `);
  expect(project.takePrompts()).toEqual([]);
  expect(project.asPerson('review-gate approve --note "known and accepted"').status).toBe(0);
  project.allows('git commit -am x');
  project.land();
  expect(
    project
      .run('review-gate log')
      .replace(/#\w+/g, '')
      .replace(/#\w{8}/g, '')
      .replace(/^\S+Z|[\d.]+ (s|bytes)/gm, '…')
      .replace(/F-\w+/g, 'F-…'),
  ).toMatchInlineSnapshot(`
    "…  reviewed by scripted-reviewer, …, … sent
      a.js

    …  approved by Test
      a.js
      resolved: F-…
      note: known and accepted

    …  reviewed by scripted-reviewer, …, … sent
      a.js
      F-…  blocker  Planted fault

    …  reviewed by scripted-reviewer, …, … sent
      a.js
      F-…  blocker  Planted fault"
  `);
});

test("a reviewer's words cannot steer the terminal", () => {
  const project = new Project();
  project.edit('a.js', '\x1b[2Jcode');
  const hostile = '\x1b]0;title\x07\u009b2J\u202e\rnew';
  project.answer({
    findings: [{ severity: 'major', file: 'a.js', line: 21, title: hostile, detail: hostile }],
  });
  const { stdout, stderr } = project.try(
    'review-gate review || review-gate findings --json || review-gate log; git commit -am x',
  );
  expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(project.status().findings[0].title).toBe(hostile);
});

test('the reviewer is shown the faulty code, and told which diffs leave out what it has seen', () => {
  const { project } = blocked();
  project.run('sed -i -e /FAULT/d -e 1s/.*/top/ a.js && review-gate review');
  const [whole] = project.takePrompts();
  expect(whole).toContain('> 21 | FAULT\n');
  expect(whole).not.toContain('\nsince its last review\n');
  project.run('echo more >> a.js && review-gate review');
  expect(project.takePrompts().join()).toContain('diff --git a/a.js b/a.js\nsince its last review\n');
});

test('when faulty lines move to another file, the finding moves with them', () => {
  const { project, id } = blocked();
  project.answer({ findings: [] });
  project.try('git checkout -q a.js; echo FAULT >> b.js; review-gate review');
  expect(project.takePrompts().join()).toContain(`${id} blocker b.js:21: Planted fault`);
  project.refuses('git commit -am x');
});

test('when they are rewritten on the way, the reviewer is still told of the fault', () => {
  const { project } = blocked();
  project.try('git checkout -q a.js; echo OTHER >> b.js; review-gate review');
  expect(project.takePrompts().join()).toMatch(
    /has that fault\.\n<earlier \w+>\nblocker a.js:21: Planted fault/,
  );
});

test.each([
  ['was reviewed earlier', 'echo x >> a.js; review-gate review; echo x >> b.js', 'git commit -m x a.js'],
  ['has a new name', 'git mv a.js z.js; echo x >> z.js', 'git commit -m x z.js'],
])('a finding holds the file that it names, though that %s', (_, work, commit) => {
  const project = new Project();
  project.run(work);
  project.answer(major('a.js'));
  project.try('review-gate review');
  project.refuses(commit);
});

test('working through findings one by one does not use up the rounds', () => {
  const project = new Project({ config: { maxRounds: 2 } });
  project.run('echo x | tee -a a.js b.js src/c.js');
  project.answer({ findings: ['a.js', 'b.js', 'src/c.js'].flatMap((file) => major(file).findings) });
  project.try('review-gate review');
  for (const { id } of project.status().findings) {
    project.answer({ findings: [], resolved: [id] });
    project.try(`review-gate dispute ${id} --reason wrong`);
  }
  project.allows('git commit -am x');
});

test('taking back a published change that has a finding is shown once, and covers the commit', () => {
  const project = new Project();
  project.teammate('echo FAULT >> a.js');
  project.try('git merge -q origin/main; review-gate review --range HEAD~..HEAD');
  project.takePrompts();
  project.run('git checkout -q HEAD~ a.js');
  project.review();
  expect(
    project
      .takePrompts()
      .join()
      .match(/^-FAULT/gm),
  ).toHaveLength(1);
  project.allows('git commit -qm fix && git push -q');
});
