import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

test('with no reviewer installed, a refusal points at approve, and approving clears it', () => {
  const project = new Project({ config: { reviewer: undefined } });
  project.edit('a.js', 'unseen');
  expect(project.transcript('git commit -am x')).toMatchInlineSnapshot(`
    "exit 1
    stderr:
    review-gate: commit refused: 1 change is unreviewed.

      unreviewed  a.js

    A person reads the diff and approves it, in a terminal:
      review-gate approve"
  `);
  expect(project.transcript('review-gate review')).toMatchInlineSnapshot(`
    "exit 3
    stderr:
    review-gate: unavailable: No reviewer is installed.
    Install Codex, Claude Code or Gemini CLI, or set "reviewer" in .review-gate.json.
    Or a person reads the diff and approves it, in a terminal:
      review-gate approve"
  `);
  expect(project.asPerson('review-gate approve')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('+unseen'),
  });
  project.allows('git commit -am x && git push');
});

test.each([
  ['no', 'n'],
  ['a bare Enter', '\r'],
  ['Ctrl-C', '\x03'],
])('%s approves nothing', (_, keys) => {
  const project = new Project();
  project.edit();
  expect(project.asPerson('review-gate approve', keys).status).toBe(1);
  project.refuses('git commit -am x');
});

test('a pipe or an agent cannot approve', () => {
  const project = new Project();
  project.edit();
  expect(project.transcript('yes | review-gate approve')).toMatchInlineSnapshot(`
    "exit 2
    stderr:
    review-gate: Only a person can approve, and there is no terminal here.
    Ask the user to run this in a terminal of their own:
      review-gate approve"
  `);
  expect(project.asPerson('CODEX_THREAD_ID=1 review-gate approve').status).toBe(2);
  project.refuses('git commit -am x');
});

test('a long diff goes through the pager, with its escapes spelled out', () => {
  const project = new Project();
  project.run(`seq 100 >> a.js; printf '\\033[8mhidden\\n' >> a.js`);
  project.asPerson(`stty rows 24 cols 80; GIT_PAGER='cat > ../paged' NO_COLOR=1 review-gate approve`);
  expect(project.read('../paged')).toContain('\n+\\u001b[8mhidden\n');
});
