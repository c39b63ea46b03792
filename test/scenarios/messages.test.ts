import { expect, test } from 'vitest';
import { Project, printedCommand } from '../support/project.js';

test('a refusal says what is wrong, cuts a long list, and ends on one command', () => {
  const project = new Project();
  project.run('for n in $(seq 11 21); do echo x > new$n.js; done; git rm -q b.js; git add -A');
  expect(project.transcript('git commit -m x')).toMatchInlineSnapshot(`
    "exit 1
    stderr:
    review-gate: commit refused: 12 changes are unreviewed.

      unreviewed  b.js (deleted)
      unreviewed  new11.js (added)
      unreviewed  new12.js (added)
      unreviewed  new13.js (added)
      unreviewed  new14.js (added)
      unreviewed  new15.js (added)
      unreviewed  new16.js (added)
      unreviewed  new17.js (added)
      unreviewed  new18.js (added)
      unreviewed  new19.js (added)
      … and 2 more

    Get a review:
      review-gate review --staged"
  `);
});

test('a refusal after the message was typed says how to get it back', () => {
  const project = new Project();
  project.edit();
  const refusal = project.refuses('git commit -n -am "A careful message"');
  expect(project.mask(refusal.replace(/^fatal: .*/m, ''))).toMatchInlineSnapshot(`
    "review-gate: commit refused: 1 change is unreviewed.

      unreviewed  a.js

    Get a review:
      review-gate review --commit <id>

    Your message is kept. To use it again, add this to your next \`git commit\`: -e -F <root>/repo/.git/COMMIT_EDITMSG"
  `);
  project.review();
  project.run(`git commit -a ${/: (-e -F .*)/.exec(refusal)?.[1]}`);
  expect(project.run('git log -1 --format=%s')).toBe('A careful message');
});

test('when another hook rewrites the staged code, the refusal says so', () => {
  const project = new Project({ gated: false });
  project.write('.git/hooks/pre-commit', '#!/bin/sh\nsed -i "s/messy /messy/" a.js && git add a.js\n', 0o755);
  project.install();
  project.edit('a.js', 'messy ()');
  project.review();
  expect(project.refuses('git add -A && git commit -m x')).toContain('under "format" in .review-gate.json');
});

test('status lists each change with its state, for people and as JSON', () => {
  const project = new Project();
  expect(project.transcript('review-gate')).toMatchInlineSnapshot(`
    "exit 0
    stdout:
    Nothing to review."
  `);
  project.run(
    'echo x >> a.js; echo x >> README.md; review-gate review; echo x > "src/new\nline.js"; echo KEY=1 > .env',
  );
  expect(project.transcript('review-gate')).toMatchInlineSnapshot(`
    "exit 1
    stdout:
    1 change is unreviewed.

      unreviewed  src/new\\nline.js (added)
      exempt      README.md
      reviewed    a.js

    Untracked, and never sent to a reviewer:
      .env (may hold a secret)

    Get a review:
      review-gate review"
  `);
  expect(project.transcript('review-gate --json a.js')).toMatchInlineSnapshot(`
    "exit 0
    stdout:
    {
      "state": "satisfied",
      "fingerprint": "<id>",
      "changes": [
        {
          "path": "a.js",
          "state": "covered",
          "kind": "modified",
          "basis": "reviewed",
          "debt": false,
          "findings": []
        }
      ],
      "debt": [],
      "withheld": [],
      "findings": [],
      "next": null,
      "advice": null,
      "warnings": []
    }"
  `);
});

test.each([
  ['outside a repository', 'cd ..; review-gate status'],
  ['an unknown command', 'review-gate reveiw'],
  ['two scopes', 'review-gate review --staged --commit HEAD'],
  ['a commit that is not there', 'review-gate review --commit nowhere'],
  ['a finding that is not there', 'review-gate dispute F-00000000 --reason x'],
  ['a damaged index', 'echo junk > .git/index; review-gate fingerprint'],
  ['a damaged index, as JSON', 'echo junk > .git/index; review-gate status --json'],
  ['a broken HEAD', 'echo junk > .git/refs/heads/main; review-gate fingerprint'],
  ['a temp folder that is not there', 'TMPDIR=/nowhere git commit -am x'],
  ['a state folder that cannot be written', 'ln -s nowhere .git/review-gate/records; review-gate review'],
  ['no git', 'rm ../bin/git; review-gate status'],
])('%s gives the cause and the remedy', (_, script) => {
  const project = new Project();
  project.edit();
  expect(project.transcript(script)).toMatchSnapshot();
});

test('a git that is too old is named', () => {
  const project = new Project();
  const git = project.run('readlink ../bin/git');
  project.program(
    'git',
    `case $* in --version) echo "git version 2.34.1" ;; *--batch-command) exit 129 ;; *) exec ${git} "$@" ;; esac`,
  );
  expect(project.transcript('review-gate status')).toMatchInlineSnapshot(`
    "exit 3
    stderr:
    review-gate: unavailable: git version 2.34.1 is too old.
    Install git 2.39 or later."
  `);
});

test.each([
  ['damaged', 's/a.js/b.js/', 'is damaged'],
  ['from a newer version', 's/"format":2/"format":3/', 'was written by a newer review-gate (format 3)'],
])('a record that is %s counts for nothing, and a fresh review clears the commit', (_, edit, cause) => {
  const project = new Project();
  project.edit();
  project.review();
  project.run(`sed -i '${edit}' .git/review-gate/records/*; rm -r .git/review-gate/cache`);
  expect(project.refuses('git commit -am x')).toContain(cause);
  project.refusesUntilReviewed('git commit -am x');
});

test('a damaged record of a finding does not let an earlier pass through', () => {
  const project = new Project({ config: { observe: { scripts: true } } });
  project.edit();
  project.review();
  const answer = JSON.stringify({ findings: [{ severity: 'major', title: 'Late', detail: '' }] });
  project.try('review-gate hook post-review "$(review-gate hook pre-review)"', answer);
  project.run('echo junk > $(grep -l Late .git/review-gate/records/*)');
  project.refuses('git commit -am x');
});

test('a commit that plumbing made is named, so that its parents are not lost', () => {
  const project = new Project();
  const refusal = project.refuses(
    'echo x >> a.js; git add -A; git update-ref HEAD $(git commit-tree -p HEAD -m made $(git write-tree))',
  );
  project.allows(`${printedCommand(refusal)} && ${/finish with `(.*)`/.exec(refusal)?.[1]}`);
  expect(project.run('git log -1 --format=%s')).toBe('made');
});

test('a reviewer cannot start a review', () => {
  const project = new Project();
  project.edit();
  project.duringReview('review-gate review || exit');
  expect(project.try('review-gate review').stderr).toContain('A reviewer cannot ask for a review');
});
