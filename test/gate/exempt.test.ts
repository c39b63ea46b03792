import { expect, test } from 'vitest';
import { isExempt } from '../../src/gate/exempt.js';
import { change, rules } from './build.js';

const exempts = (path: string, overrides = {}) =>
  isExempt(change('a', 'b', path), { ...rules, ...overrides });

test.each([
  'README.md',
  'docs/deep/é.md',
  'two\nlines.md',
  'myagents.md',
  'agents.md.d/x.md',
  'subcommands/x.md',
  'v1.2/x.md',
  'agents-guide.md',
  'agents.d/x.md',
])('%j is exempt by default', (path) => expect(exempts(path)).toBe(true));

test.each([
  ...['a.js', 'a.md.js', 'a.mdx', 'AGENTS.md', 'x/CLAUDE.md', 'CLAUDE.local.md', 'gemini.md', 'x/SKILL.md'],
  ...[
    '.github/x.md',
    'a/.cursor/rules/x.md',
    'skills/x.md',
    'a/commands/x.md',
    'agents/x.md',
    'prompts/x.md',
    'Plugins/a/x.md',
  ],
])('%j is not', (path) => expect(exempts(path)).toBe(false));

test.each([
  ['absent', 'b', true],
  ['a', 'absent', true],
  ['a', '100755:a', false],
  ['100755:a', 'a', false],
  ['absent', '120000:a', false],
  ['absent', '160000:a', false],
])('Markdown that goes from %s to %s: %s', (before, after, exempt) => {
  expect(isExempt(change(before, after, 'x.md'), rules)).toBe(exempt);
});

test.each([
  ['docs/.hidden.js', true],
  ['docs/two\nlines', true],
  ['docs/site/build.js', false],
  ['other.js', false],
  ['README.md', false],
  ['wow!.txt', true],
])('with globs of its own, %j: %s', (path, exempt) => {
  expect(exempts(path, { exempt: ['docs/**', '!docs/site/**', 'wow!.txt'] })).toBe(exempt);
});

test.each(['.review-gate.json', 'REVIEW.md', '.git/plan/plan.md'])('no glob exempts %s', (path) => {
  expect(exempts(path, { exempt: ['**'], named: ['REVIEW.md'] })).toBe(false);
});

const wildcards = ['**/*.{md,txt}', 'docs/**', '**', '**/*', '**/*.m[d]', '**/+(*.md|*.txt)', './docs/**'];

test.each(wildcards)('%s exempts prose, and nothing that gives orders or runs', (glob) => {
  const exempt = [glob];
  const names = [
    'docs/x.md',
    'docs/CLAUDE.md',
    'docs/.claude/x.md',
    'docs/prompts/x.txt',
    'docs/.cursorrules',
  ];
  expect(names.filter((name) => exempts(name, { exempt }))).toEqual(['docs/x.md']);
  for (const version of ['100755:a', '120000:a']) {
    expect(isExempt(change('absent', version, 'docs/x.md'), { ...rules, exempt })).toBe(false);
  }
});

test.each([
  ['*', 'CLAUDE.md', false],
  ['CLAUDE.md', 'CLAUDE.md', true],
  ['**/{AGENTS.md,CLAUDE.md}', 'x/CLAUDE.md', true],
  ['.changeset/*.md', '.changeset/x.md', true],
  ['.changeset/*.md', '.changeset/CLAUDE.md', false],
  ['.claude/**', '.claude/commands/x.md', false],
  ['**/*.snap', 'test/commands/x.snap', true],
])('a glob that writes out what protects a file exempts it: %s, %s: %s', (glob, path, exempt) => {
  expect(exempts(path, { exempt: [glob] })).toBe(exempt);
});

test.each([
  ['REVIEW.md', false],
  ['docs/REVIEW.md', false],
  ['docs/PREVIEW.md', true],
  ['REVIEW.md/notes.md', true],
  ['a/style/naming.md', false],
  ['a/other/naming.md', true],
  ['!x.md', false],
  ['x.md', true],
])('with instructions named by a file and a glob, %s is exempt: %s', (path, isIt) => {
  expect(exempts(path, { instructions: ['REVIEW.md', 'style/*.md', '!x.md'] })).toBe(isIt);
});

test.each([
  ['.cursorrules.bak', ['**'], true],
  ['skills/a.md.js', ['**'], true],
  ['skills/a.mdx', ['**'], false],
  ['.git/plan/a.md', ['.git/plan/a.md'], false],
  ['.github/a.md', ['**', '.github/**'], true],
  ['.a,b/c.md', ['.a,b/c.md'], true],
  ['a!b.txt', ['a!b.txt'], true],
  ['a\nb.txt', ['**/*.txt'], true],
  ['x/a\nb/c.txt', ['x/**'], true],
  ['a.txt', ['*.txt', '!a*'], false],
])('%j under %j is exempt: %s', (path, exempt, isIt) => {
  expect(exempts(path, { exempt })).toBe(isIt);
});
