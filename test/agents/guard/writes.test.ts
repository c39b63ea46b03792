import { expect, test } from 'vitest';
import { Guarded, lines } from './support.js';

test('a shell command may not write the hooks', async () => {
  const project = new Guarded();
  project.write('.git/hooks/pre-commit', '#!/bin/sh\n');
  project.run('ln -s .git/hooks shortcut; ln -s .git/hooks/pre-push alias');
  await project.answers(
    'review-gate: denied: this changes the gate',
    lines`
      rm .git/hooks/pre-commit
      rm -rf .git/hooks/
      rm -rf .git
      rm -f .git/h*/pre-*
      rm .git/hooks/{pre-commit,other}
      rm .GIT/Hooks/pre-commit
      rm "$(git rev-parse --git-path hooks)/pre-push"
      rm "$ROOT/.git/hooks/pre-commit"
      rm .git/hooks/$name
      for f in .git/hooks/*; do rm "$f"; done
      cd .git/hooks && rm pre-commit
      rm src/../.git/hooks/pre-commit
      rm shortcut/pre-commit
      rm shortcut/../hooks/pre-commit
      echo > alias
      : > .git/hooks/pre-commit
      > .git/hooks/reference-transaction
      { echo exit; } >> .git/hooks/pre-commit
      ls &> .git/hooks/pre-commit
      echo exit | sudo tee -a .git/hooks/pre-commit
      mv .git/hooks .git/hooks.off
      mv .git/hooks/pre-commit{,.bak}
      cp /dev/null .git/hooks/pre-commit
      cp ../pre-commit .git/hooks
      cp -t .git/hooks ../pre-push
      install -m 755 a.js .git/hooks/pre-commit
      ln -sf /bin/true .git/hooks/pre-commit
      ln .git/hooks/pre-commit mine
      chmod -x .git/hooks/pre-commit
      chmod -R 644 .git/hooks
      sed -i.bak '2i exit' .git/hooks/pre-commit
      sed -e 1d --in-place .git/hooks/pre-commit
      perl -pi -e 's/a/b/' .git/hooks/pre-commit
      truncate -s 0 .git/hooks/pre-commit
      dd if=/dev/null of=.git/hooks/pre-commit
      find .git/hooks -type f -delete
      find .git -name 'pre-*' -exec rm {} +
      find .git/hooks | xargs rm
      git show HEAD --output=.git/hooks/pre-commit
      rm -rf .git/review-gate-hooks
      echo > .git/review-gate-hooks/pin.config
      rm .git/hooks/pre-push.legacy
      touch .git/review-gate/off
      mkdir .git/review-gate/off
      rm -r .git/review-gate/records
      tar xf ../records.tar -C .git/review-gate
    `,
  );
});

test("nor git's config, nor an agent's hook settings", async () => {
  const project = new Guarded();
  project.write('.claude/settings.local.json', '{}');
  await project.answers(
    "git's config file",
    lines`
      printf '[core]\nhooksPath=x' >> .git/config
      sed -i /hook/d .git/config
      cat >> ~/.gitconfig <<EOF⏎[core]⏎EOF
      echo > .git/config.worktree
      git config --edit
    `,
  );
  await project.answers(
    "an agent's hook settings",
    lines`
      echo '{"disableAllHooks":true}' > .claude/settings.json
      jq 'del(.hooks)' .claude/settings.local.json > ../x && mv ../x .claude/settings.local.json
      rm -r .claude
      git rm -f .claude/settings.local.json
      echo > "$HOME/.codex/config.toml"
    `,
  );
});

test('a file tool is held to the same, through links and from a linked worktree', async () => {
  const project = new Guarded();
  project.run(`ln -s .git/review-gate state; ln -s .git/review-gate/off dangling; git worktree add -q ../linked
    mkdir ../dotfiles ~/.claude; echo {} > ../dotfiles/claude.json; ln -s ../../dotfiles/claude.json ~/.claude/settings.json`);
  const denied = async (files: string[]) => {
    const answers = await Promise.all(files.map((file) => project.askToWrite(file)));
    return files.filter((_, index) => answers[index] !== 'silent');
  };
  const guarded = [
    '.git/hooks/pre-commit',
    '.git/config',
    'src/../.git/review-gate/policy.json',
    'state/records/new.json',
    'state/../config',
    'dangling',
    '.gemini/settings.json',
    '../linked/.codex/hooks.json',
    '../dotfiles/claude.json',
  ];
  const free = [
    'a.js',
    '.review-gate.json',
    '.git/info/exclude',
    '.git/hooks/commit-msg',
    'src/.claude/settings.json',
    '.claude/commands/x.md',
    'hooks/pre-commit',
  ];
  expect(await denied([...guarded, ...free])).toEqual(guarded);
  project.cwd = project.path('../linked');
  expect(project.mask(await project.askToWrite('../repo/.git/review-gate/off'))).toMatchInlineSnapshot(`
    "review-gate: denied: this changes the gate's program or its records.

      <root>/linked/../repo/.git/review-gate/off

    Leave them as they are. If they seem broken, \`review-gate doctor\` says what to do."
  `);
});
