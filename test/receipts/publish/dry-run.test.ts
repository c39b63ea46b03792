import { expect, test } from 'vitest';
import { splitPsLine } from '../../../src/git/caller.js';
import { asksForDryRun, pushArguments } from '../../../src/receipts/publish/dry-run.js';
import { Project } from '../../support/project.js';

test('the arguments are read as git reads them', () => {
  const project = new Project({ gated: false });
  project.run('git -C ../origin.git config receive.advertisePushOptions true');
  const spellings = [
    ...[
      '',
      '-n',
      '-fnv',
      '--dry-run',
      '--dr',
      '-n --no-dry-run',
      '-n --no-dr',
      '--no-dry-run -n',
      '--no-verify',
    ],
    ...[
      '-o -n',
      '-on',
      '-fo -n',
      '-no x',
      '--push-option -n',
      '--push-o --dry-run',
      '--push-option=x -n',
      '--repo -n',
    ],
  ];
  for (const [index, spelling] of spellings.entries()) {
    project.run(`git push origin main:b${index} ${spelling}`);
    const wasDry = !project.exists(`../origin.git/refs/heads/b${index}`);
    expect([spelling, asksForDryRun(['origin', 'main', ...spelling.split(' ')])]).toEqual([spelling, wasDry]);
  }
  expect(asksForDryRun(['--', 'origin', '-n'])).toBe(false);
});

test.each([
  ['git push -n', ['-n']],
  ['/usr/lib/git-core/git-push -n', ['-n']],
  ['git -C push --git-dir push -c a=b --no-pager push origin', ['origin']],
  ['git -C push stash push -n', undefined],
  ['sh -c git push -n', undefined],
])('%s', (command, args) => {
  expect(pushArguments(command.split(' '))).toEqual(args);
});

test.each([
  ['git push -n origin\n', ['git', 'push', '-n', 'origin']],
  [
    '/Applications/My Tool.app/git -C /my work -c a=b c push --dry-run\n',
    ['git', '-C', '.', 'push', '--dry-run'],
  ],
  ['/bin/sh .git/hooks/pre-push origin\n', []],
])('without /proc, ps tells the same: %s', (line, argv) => {
  expect(splitPsLine(line)).toEqual(argv);
});
