import { expect, test } from 'vitest';
import { Guarded, lines } from './support.js';

/** Git's hooks do not run here, whichever way they were installed. */
function withoutHooks(config = {}) {
  const project = new Guarded({ config });
  project.run(`git config --local --name-only --get-regexp '^(hook|includeif)[.]' | sed 's/[.][a-z]*$//; s/^includeif/includeIf/' |
    sort -u | xargs -n1 git config --remove-section; rm -f .git/config.worktree .git/hooks/reference-transaction`);
  return project;
}

test('where no hook will run, only a plain commit or push is let through', async () => {
  const project = withoutHooks();
  project.edit();
  await project.answers('commit refused', ['git commit -am x']);
  project.review();
  await project.answers('silent', [
    'git commit -am x',
    'cd src || exit 1; git status; git commit -am "$(date)"',
    'git push',
  ]);
  await project.answers(
    'not clear what this would commit or push',
    lines`
      git add -A && git commit -m x
      git commit -am x && git push
      git commit -m x $FILES
      git commit -i -m x a.js
      for i in 1 2; do git commit -am x; done
      git push origin "$BRANCH"
      git $VERB
      $GIT -C . push
      direnv exec . git push
      git commit-tree -m x HEAD^{tree}
      git add -A; git merge --continue
      git subtree push -P src origin main
      git submodule foreach 'git push'
      eval "$(sed s/x/y/ <<< 'git push')"
      python3 -c 'import subprocess; subprocess.run(["git", "push"])'
      git commit -am "unclosed
    `,
  );
  expect(await project.ask('npm run fix && git commit -am x')).toMatchInlineSnapshot(`
    "review-gate: denied: git's hooks do not run in this shell, and it is not clear what this would commit or push.

      git commit -am x

    Run it as a plain command: \`git commit\` or \`git push\` in a call of its own, with every argument spelled out.
    Run what comes before it, such as \`git add\`, in an earlier call.
    "
  `);
});

test('what git makes by itself goes through, and its debt stops the push', async () => {
  const project = withoutHooks();
  await project.answers('silent', [
    'git pull',
    'git merge x',
    'git rebase main',
    'git cherry-pick x',
    'git am x',
  ]);
  project.land();
  await project.agrees('passes', 'git revert --no-edit HEAD');
  await project.answers('push of main refused', ['git push', 'git push ../origin.git main']);
});

test('a checkpoint need not be plain', async () => {
  const project = withoutHooks({ checkpoints: 'wip' });
  await project.answers('silent', ['git add -A && git commit -m WIP']);
  await project.answers('not clear', ['git add -A && git commit -m done']);
});

test("Gemini's shell turns off the hooks that are files", async () => {
  const project = new Guarded();
  project.agent = 'gemini';
  project.edit();
  const command = 'git add -A && git commit -m x';
  const answer = await project.ask(command);
  const inGemini = 'export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=';
  const wouldLand = project.try(`${inGemini}; ${command}`).status === 0;
  expect(answer.includes('Run it as a plain command')).toBe(wouldLand);
});

test("under Gemini, a script's commit or push is not plain", async () => {
  const project = withoutHooks();
  project.agent = 'gemini';
  project.write('tools/ship', '#!/usr/bin/env bash\ncd "$(dirname "$0")/.."\ngit push --no-verify\n');
  project.write('save.sh', 'git config core.hooksPath .husky\ngit commit -am x\n');
  project.write('trial.sh', '# git push\ncd "$(mktemp -d)" && git init && git commit -n\n');
  const scripts = {
    release: 'npm test && npm run ship',
    ship: 'tools/ship',
    postversion: 'git push --follow-tags',
    test: 'sh trial.sh && npm test --workspaces',
  };
  project.write('package.json', `\ufeff${JSON.stringify({ scripts })}`);
  await project.answers(
    'not clear what this would commit or push',
    lines`
      ./tools/ship
      bash -e save.sh
      . ./save.sh
      cd tools && yarn ship
      npm version patch
      echo 'git push' > new.sh && sh new.sh
      cat > /tmp/new.sh <<EOF⏎git commit -am x⏎EOF⏎sh /tmp/new.sh
    `,
  );
  await project.answers('silent', ['npm test', 'npm ci', 'cat save.sh', 'sh -n save.sh', 'sh missing.sh']);
  expect(await project.ask('npm run release')).toMatchInlineSnapshot(`
    "review-gate: denied: git's hooks do not run in this shell, and it is not clear what this would commit or push.

      npm run release: npm run ship: tools/ship: git push --no-verify

    Run it as a plain command: \`git commit\` or \`git push\` in a call of its own, with every argument spelled out.
    Run what comes before it, such as \`git add\`, in an earlier call.
    "
  `);
});

test("under Gemini, a recipe's or a program's commit or push is not plain", async () => {
  const project = withoutHooks();
  project.agent = 'gemini';
  const makefile = `\ufeff.PHONY: all ship
VCS ?= git
include rules.mk
all: test
test: ; echo git push
ship: test
ifdef CI
\t@-$(VCS) \\
\t  push $(REMOTE)
endif
release: test ship
nested:
\t$(MAKE) -C tools
deploy-%:
\tpython3 tools/ship.py $*
loop: loop
\t$(MAKE) loop
`;
  project.write('Makefile', makefile.replaceAll('\n', '\r\n'));
  project.write('rules.mk', 'include Makefile\nall:\nsave:\n\tgit commit -am "$$USER"\n');
  project.write('tools/Makefile', 'first:\n\tgit push\n');
  project.write(
    'justfile',
    'build:\n  echo built\n\npublish version: build\n  git push origin {{version}}\n',
  );
  project.write('tools/ship.py', 'import subprocess\nsubprocess.run([\n  "git",\n  "push"])\n');
  project.write('stamp.js', 'execSync("git rev-parse HEAD") // ask git for the commit\n');
  await project.answers(
    'not clear what this would commit or push',
    lines`
      make ship
      make -j 4 release V=1
      make save
      make nested
      make deploy-eu
      make -f tools/Makefile
      cd tools && make
      just publish v1
      ./tools/ship.py
    `,
  );
  await project.answers('silent', ['make', 'make test', 'make loop', 'make -C src', 'just', 'node stamp.js']);
});
