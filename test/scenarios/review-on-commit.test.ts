import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

function reviewing(config = {}) {
  const project = new Project({ config });
  project.run('review-gate init --yes --agent none --review-on-commit');
  return project;
}

test.each([
  'git commit -am x',
  'git add a.js; git commit -m x',
  'git commit -m x a.js',
  'git commit -n -am x',
  'git commit --amend -am x',
])('`%s` asks for one review, of no more than it commits', (command) => {
  const project = reviewing();
  project.run('echo mine >> a.js; echo private > notes.txt');
  expect(project.try(command)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Asking scripted-reviewer'),
  });
  expect(
    project.takePrompts().map((prompt) => [/^\+mine/m.test(prompt), prompt.includes('private')]),
  ).toEqual([[true, false]]);
});

test('a finding or a failed reviewer refuses the commit, and the index and the files stay as they were', () => {
  const project = reviewing({ format: ['sed', '-i', 's/  */ /g'] });
  project.run('echo "FAULT   x" >> a.js; git add a.js; echo y >> b.js');
  const look = () => project.run('git ls-files -s; cat a.js');
  const before = look();
  expect(project.refuses('git commit -am x')).toContain('Planted fault');
  project.duringReview('exit 1');
  project.run('echo z >> b.js');
  project.refuses('git commit -m x b.js');
  expect(look()).toBe(before);
});

test('Ctrl-C stops the review and the commit, and leaves no lock', () => {
  const project = reviewing();
  // The person types once the cursor is hidden, as it is for a question.
  project.duringReview(`echo $$ > ${project.root}/pid
    for try in $(seq 600); do echo '?25l' >> ${project.root}/screen; sleep 0.1; done`);
  project.edit();
  // As a real shell would, this one outlives the commit. Its hang-up could overtake the interrupt.
  const typed = 'trap : INT; git commit -am x || { sleep 3; false; }';
  expect(project.asPerson(typed, '\x03').status).not.toBe(0);
  project.run(
    'for try in $(seq 100); do kill -0 $(cat ../pid) 2>/dev/null || exit 0; sleep 0.1; done; false',
  );
  expect([project.exists('.git/index.lock'), project.run('git status --porcelain')]).toEqual([
    false,
    ' M a.js',
  ]);
});

test('it lasts through init, until it is switched off, and no config switches it on', () => {
  const project = reviewing();
  project.allows('review-gate init --yes --agent none; echo x >> a.js; git commit -qam x 2>/dev/null');
  project.run('review-gate init --yes --agent none --no-review-on-commit; echo y >> a.js');
  project.refuses('git commit -am x');
  project.configure({ reviewOnCommit: true });
  expect(project.try('review-gate status').stderr).toContain('unknown key');
});
