import { expect, test } from 'vitest';
import { Guarded, lines } from './support.js';

const settings = ['.claude/settings.local.json', '.github/hooks/review-gate.json'];

function withSettings() {
  const project = new Guarded();
  project.run('review-gate init --agent claude --agent copilot; echo dist >> .git/info/exclude');
  project.write('dist/out.js', '');
  return project;
}

test("git may not sweep away an agent's hook settings", async () => {
  const project = withSettings();
  await project.answers(
    'would take away untracked files',
    lines`
      git reset --hard && git clean -ffdxq
      git clean -fx .claude
      git -C dist clean -fdx :/
      git clean -fdx -e .claude
      git stash -a
      git stash push --all -m note
      git stash save -a note
    `,
  );
  await project.answers(
    'silent',
    lines`
      git clean -fd
      git clean -ndx
      git clean -fdx dist
      git clean -fdx "$BUILD"
      git clean -fxX
      cd dist && git clean -fdx
      git stash -u
      git stash push -a -- dist
    `,
  );
  expect(await project.ask('git clean -fdx')).toMatchInlineSnapshot(`
    "review-gate: denied: this would take away untracked files that hold an agent's hook settings.

      git clean -fdx

    Keep them by adding: -e /.claude/settings.local.json -e /.github/hooks/review-gate.json
    "
  `);
});

test.each(['git clean -fdx', 'git clean -fdX'])('the remedy for `%s` works as printed', async (command) => {
  const project = withSettings();
  project.run('echo .claude/ >> .git/info/exclude');
  const mended = `${command} ${/adding: (.*)/.exec(await project.ask(command))?.[1]}`;
  expect(await project.ask(mended)).toBe('silent');
  project.run(mended);
  expect([...settings, 'dist'].filter((file) => project.exists(file))).toEqual(settings);
});
