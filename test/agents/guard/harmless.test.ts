import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Guarded, split } from './support.js';

const harmless = split(fs.readFileSync(new URL('harmless.txt', import.meta.url), 'utf8'));

test('ordinary work gets no answer, and starts no git', async () => {
  const project = new Guarded();
  project.write('.claude/settings.local.json', '{}');
  project.write('.github/hooks/review-gate.json', '{}');
  project.program('git', `echo "$@" >> ${project.root}/started; exit 1`);
  await project.answers('silent', harmless);
  expect(project.exists('../started')).toBe(false);
});

test('a line past the limits is denied with the limit, but only in a gated repository', async () => {
  const project = new Guarded();
  const line = `echo ${'git '.repeat(1_250_000)}`;
  expect(await project.ask(line)).toMatchInlineSnapshot(`
    "review-gate: denied: this command cannot be checked, because it has more than 1,000,000 characters.

      echo git git git git git git git git git git git git git git git git git git git git git git git git git git git git git git git git git git git git git git git…

    Split it into smaller commands, and write long text with a file tool.
    "
  `);
  await project.answers('more than 100,000 steps along paths', [`rm ${'a/b/c/d/e/f/g/h/i/j '.repeat(9000)}`]);
  project.run(`git config alias.again '!git again'`);
  await project.answers('more than 64 levels of nesting', ['git again']);
  project.cwd = project.root;
  expect(await project.ask(line)).toBe('silent');
});
