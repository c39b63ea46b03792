import { expect, test } from 'vitest';
import { blocker, Repository } from './repository.js';

const explained = (repo: Repository, args: string) =>
  repo
    .transcript(`review-gate explain ${args}`)
    .replace(/\b[0-9a-f]{7}\b/g, '<version>')
    .replace(/on [\d :-]+ UTC/g, 'on <date>');

test('explain tells the route, the part that is missing, and what became of each finding', async () => {
  const repo = new Repository();
  repo.run('echo FAULT >> a.js');
  await repo.look({ raises: [blocker()], by: 'codex' });
  repo.run('sed -i s/FAULT/fixed/ a.js');
  await repo.look({ resolves: true, by: 'claude' });
  expect(explained(repo, 'a.js')).toMatchInlineSnapshot(`
    "exit 0
    stdout:
    reviewed  a.js

      <version> -> <version>  reviewed by claude on <date>

      <finding>  blocker  a.js:21  Fault
        resolved by claude on <date>"
  `);
  repo.run('sed -i 5s/.*/new/ a.js');
  expect(explained(repo, 'a.js')).toMatchInlineSnapshot(`
    "exit 1
    stdout:
    unreviewed  a.js

      <version> -> <version>  reviewed by claude on <date>
      <version> -> <version>  no review covers this

      <finding>  blocker  a.js:21  Fault
        resolved by claude on <date>

    Get a review:
      review-gate review a.js"
  `);
});

test('explain tells of a replay, and of who reviewed work that has been published since', async () => {
  const repo = new Repository();
  await repo.landed('echo mine >> a.js');
  repo.teammate('sed -i 1s/.*/top/ a.js');
  repo.run('git pull -q --rebase; git push -q; git commit -q --allow-empty -m later');
  expect(explained(repo, 'a.js')).toMatchInlineSnapshot(`
    "exit 0
    stdout:
    reviewed  a.js, in commit <id>

      <version> -> <version>  a clean merge of the work in <version>, as in a rebase: reviewed by model on <date>"
  `);
  expect(JSON.parse(repo.run('review-gate explain --json --commit HEAD~ a.js'))).toMatchObject({
    state: 'covered',
    steps: [{ kind: 'replay', reviews: [{ by: 'model' }] }],
  });
});

test.each([
  ['nothing.js', 'neither a file nor a change'],
  ['.', 'Name one file'],
])('explain %s is an error', (path, message) => {
  const repo = new Repository();
  repo.run('echo x | tee -a a.js b.js');
  expect(repo.try(`review-gate explain ${path}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('the debug log names each call of git and each verdict', () => {
  const repo = new Repository();
  const { stderr } = repo.try('echo x >> a.js; NODE_DEBUG=review-gate review-gate status');
  expect(stderr).toMatch(/: git .*status.*: a\.js 100644:\w+ -> 100644:\w+: unreviewed/s);
});
