import { expect, test } from 'vitest';
import { cleanFile, Observed } from './support.js';

const spec = 'gate-b-spec-pass-1.md';
const quality = 'gate-b-quality-pass-1.md';
const faultyFile =
  'MAJOR | high | a.js:21 | Planted fault | It breaks. | Take it out.\nEND OF FINDINGS (1 total)\n';
const full = {
  success: true,
  review: '## Spec Compliance Review\n\nok\n\n\n---\n\n## Code Quality Review\n\nok',
};

function edited() {
  const project = new Observed();
  project.edit();
  return project;
}

test('a clean file is a pass, and notes beside it are ignored', async () => {
  const project = edited();
  const notes = { 'gate-b-spec-pass-1-dispositions.md': 'MAJOR | fixed', 'scratch.txt': 'notes' };
  await project.callWriting({}, { [spec]: cleanFile, ...notes });
  project.allows('git add -A && git commit -m x');
});

test("both reviewers' findings count, and a later file resolves those that the call names", async () => {
  const project = edited();
  await project.callWriting({}, { [spec]: cleanFile, [quality]: faultyFile }, full);
  const [{ id, file, line }] = project.status().findings;
  expect([file, line]).toEqual(['a.js', 21]);
  project.edit();
  await project.callWriting(
    { additionalContext: `Earlier: ${id}` },
    { [spec]: cleanFile, [quality]: cleanFile },
    full,
  );
  project.allows('git commit -am x');
});

test('a file from before the call is no verdict', async () => {
  const project = edited();
  project.write(`.context/codex-reviews/${spec}`, cleanFile);
  expect(await project.callWriting({}, {})).toContain('does not count');
  project.refuses('git commit -am x');
});

test.each([
  ['the tool failed', {}, { [spec]: cleanFile }, { success: false }, 'The reviewer failed'],
  ['a file is cut short', {}, { [spec]: cleanFile, [quality]: '' }, full, 'does not end with'],
  ['one of two reviewers wrote none', {}, { [spec]: cleanFile }, full, 'the quality reviewer wrote no'],
  ['it is about a plan', {}, { 'gate-a-plan-pass-1.md': cleanFile }, undefined, 'is a review of a plan'],
  [
    "it is another call's",
    { instruction: `Write .context/codex-reviews/${spec}` },
    { [quality]: cleanFile },
    undefined,
    "another call's",
  ],
  ['the reviewer gave up', {}, { [spec]: cleanFile }, { review: 'INCOMPLETE | no access | x' }, 'INCOMPLETE'],
])('a clean file covers nothing when %s', async (_, input, files, result, cause) => {
  const project = edited();
  expect(await project.callWriting(input, files, result)).toContain(cause);
  expect(project.states()).toEqual({ 'a.js': 'unreviewed' });
});
