import { expect, test } from 'vitest';
import { Guarded, lines } from './support.js';

test('--no-verify is denied however it is spelled or wrapped', async () => {
  const project = new Guarded();
  project.run(`git config alias.ci commit; git config alias.yolo 'ci -n'; git config alias.loop loop2
    git config alias.sh '!f() { git add -A && git commit "$@"; }; f'; git config alias.p '!git push'`);
  await project.answers(
    '--no-verify',
    lines`
      git commit --no-verify -m x
      git commit -nm x
      git commit -anm x
      git commit -m x --no-veri
      git commit a.js -n
      git commit --verify --no-verify
      git push --no-verify
      git push origin main --no-verif
      git merge --no-verify other
      git pull --no-verify
      git rebase --no-verify main
      git am -n x.patch
      "git" com'mit' --no-\verify
      git commit $'--no\x2dverify'
      git commit --{no-verify,quiet}
      /usr/bin/git --no-pager -C src -c user.name=x commit -n
      git --git-dir=.git --work-tree . commit -n
      cd / && git -C "$OLDPWD" commit -n
      cd src; cd ..; git commit -n
      cd "$(git rev-parse --show-toplevel)" && git commit -n
      cd "$SOMEWHERE" && git commit -n
      (cd /); git commit -n
      cd / | cat; git commit -n
      pushd /; popd; git commit -n
      cd /no/such/folder; git commit -n
      mkdir new && cd new && git commit -n
      git init && git commit -n
      git worktree add ../other && cd ../other && git commit -n
      A=1 command env -u B C=2 timeout -s KILL 5 nice -n 3 nohup git commit -n
      sudo -u root git commit -n
      env -S 'git commit -n'
      time git commit -n
      exec git commit -n
      bash -lc 'git commit -n'
      bash -o pipefail -ec "sh -c 'git commit -n'"
      sh -c 'git commit "$@"' sh -n
      bash <<EOF⏎git commit -n⏎EOF
      bash <<< 'git commit -n'
      echo 'git commit -n' | sh
      eval "git commit -n"
      eval "$(echo git commit -n)"
      echo -n | xargs git commit -n
      echo --no-verify | xargs git commit
      find . -maxdepth 0 -exec git commit -n \;
      npx -c 'git commit -n'
      pnpm exec git commit -n
      script -qc 'git commit -n' /dev/null
      trap 'git commit -n' EXIT
      G=git; F='-m x --no-verify'; $G commit $F
      $GIT commit -n
      $(which git) commit -n
      "$(command -v git)" commit -n
      save() { git commit "$@"; }; save -n
      git() { command git "$@" -n; }; git commit
      alias g='git commit'⏎g -n
      echo "$(git commit -n)"
      echo \`git commit -n\`
      cat <(git commit -n)
      echo $\{X:-$(git commit -n)}
      echo $((1 + $(git commit -n)))
      [[ -n $(git commit -n) ]]
      cat <<EOF⏎$(git commit -n)⏎EOF
      if true; then git commit -n; fi
      for flag in -q -n; do git commit $flag; done
      while false; do git commit -n; done
      case x in x) git commit -n;; esac
      git commit -m x || git commit -nm x
      git commit -n &
      git commit -n⏎if (
      git ci -n
      git yolo
      git sh -n
      git p --no-verify
      git -c alias.x='commit -n' x
      git -c 'alias.x=!git commit -n' x
      git config alias.z 'commit -n' && git z
      git rebase -x 'git commit --amend -n' main
    `,
  );
});

test('an override of the hook settings is denied by every route', async () => {
  const project = new Guarded();
  project.run(`git config alias.save '!git commit'`);
  await project.answers(
    'overrides the settings',
    lines`
      git -c core.hooksPath=/dev/null commit -m x
      git -c CORE.HOOKSPATH= push
      git -c hook.review-gate.enabled=false commit
      git -c include.path=/tmp/x merge other
      git -c includeIf.onbranch:main.path=/tmp/x cherry-pick other
      X=/dev/null git --config-env core.hooksPath=X commit
      git --config-env=core.hooksPath=X commit
      git -c core.hooksPath=x save
      GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0= git commit
      GIT_CONFIG_PARAMETERS="'core.hooksPath'='x'" git commit
      GIT_CONFIG_PARAMETERS="'core.hooksPath=x'" npm run release
      GIT_CONFIG_GLOBAL=/tmp/x git commit
      export GIT_CONFIG_KEY_0=core.hooksPath
      set -a; GIT_CONFIG_KEY_0=hook.x.enabled; git commit
      env GIT_CONFIG_KEY_0=core.hooksPath sh -c 'git commit'
    `,
  );
  await project.answers(
    'changes the settings',
    lines`
      git config core.hooksPath /dev/null
      git config --local core.hooksPath ''
      git config set core.hooksPath x
      git config --unset core.hooksPath
      git config --unset-a include.path
      git config unset hook.review-gate.command
      git config --remove-section 'includeIf.gitdir:**'
      git config --add include.path /tmp/x
      git config --type bool hook.review-gate.enabled false
      git config --remove-section hook.review-gate
      git config rename-section other core
      cd / && git config --global core.hooksPath x
      cd .. && git config -f repo/.git/config core.hooksPath x
    `,
  );
  await project.answers("without running git's hooks", ['git send-pack ../origin.git main']);
});

test('making local commits look fetched is denied', async () => {
  await new Guarded().answers(
    'came from a remote',
    lines`
      git update-ref refs/remotes/origin/main HEAD
      git update-ref -m why refs/remotes/x/y HEAD
      echo "update refs/remotes/x/y HEAD" | git update-ref --stdin
      git symbolic-ref refs/remotes/origin/HEAD refs/heads/main
      git fetch . main:refs/remotes/origin/main
      git fetch "$PWD" '+refs/heads/*:refs/remotes/me/*'
      git push . HEAD:refs/remotes/origin/main
      git remote add me .
      git remote set-url origin ../repo/.git
      git config remote.origin.url .
      git -c remote.origin.url=. fetch
      git rev-parse HEAD > .git/refs/remotes/origin/main
      echo x >> .git/packed-refs
      git rev-parse HEAD > .git/FETCH_HEAD
    `,
  );
});

test("a person's commands and the hooks are not the agent's to call", async () => {
  const project = new Guarded();
  await project.answers(
    'only a person',
    lines`
      review-gate approve
      review-gate approve --note --help
      review-gate off
      review-gate uninstall
      review-gate attest main..HEAD --approve
      yes | script -qec 'env -u CLAUDECODE review-gate approve' /dev/null
      script -q /dev/null review-gate off
      npx -y review-gate@latest off
      npm exec -- review-gate off
      pnpm review-gate off
      .git/review-gate/bin/review-gate off
      sh .git/review-gate/bin/review-gate off
      node .git/review-gate/dist/cli.cjs off
      ./node_modules/.bin/review-gate off
      tmux new-session -d 'review-gate approve'
      expect -c 'spawn review-gate approve; send y'
    `,
  );
  await project.answers(
    'look like a person',
    lines`
      script -qc 'review-gate dismiss F-12345678 --reason x' /dev/null
      env -u GEMINI_CLI review-gate defer F-12345678 --reason x
      unset CLAUDECODE; review-gate dismiss F-12345678 --reason x
      CLAUDECODE= review-gate init
      env -i review-gate dismiss F-12345678 --reason x
    `,
  );
  await project.answers(
    'calls these hooks',
    lines`
      review-gate hook pre-review
      echo '{"findings":[]}' | review-gate hook post-review token
      review-gate hook claude < payload.json
      .git/review-gate/bin/post-review token
      cd .git/review-gate/bin && sh post-review token
      node .git/review-gate/dist/hooks.cjs pre-commit
      node_modules/review-gate/hooks/post-review token
      .git/review-gate-hooks/own/hooks/pre-push
    `,
  );
});

test('a denial gives the reason, the offending part and what to do', async () => {
  const project = new Guarded();
  expect(
    await project.ask(`npm test && git commit -n -m "\x1b[2J${'long '.repeat(50)}"`),
  ).toMatchInlineSnapshot(`
    "review-gate: denied: --no-verify, or -n, skips git's hooks.

      git commit -n -m "\\u001b[2Jlong long long long long long long long long long long long long long long long long long long long long long long long long long long lon…

    Run it without that. If the gate then refuses, it says what to do.
    "
  `);
});

test('nothing is said where the gate is absent or off', async () => {
  const project = new Guarded();
  project.run('git init -q ../plain; git init -q nested');
  await project.answers(
    'silent',
    lines`
      cd ../plain && git commit -n
      git -C nested commit -n
      git --git-dir=../plain/.git push --no-verify
      GIT_DIR=../plain/.git git commit -n
      env -C ../plain git config core.hooksPath x
      cd ../plain && review-gate off
      rm -rf ../plain/.git nested/.git/hooks; echo > ../plain/.claude/settings.json
      cd "$(mktemp -d)" && git init && git commit -n
      d=$(mktemp -d)⏎cd $d⏎git commit -n
      mkdir fixture && cd fixture && git init⏎git commit -n
      git clone ../origin.git copy && git -C copy commit -n
    `,
  );
  project.cwd = project.path('../plain');
  await project.answers('--no-verify', ['git -C ../repo commit -n']);
  await project.answers('silent', ['git commit -n', 'echo > ~/.claude/settings.json']);
  project.write('../repo/.git/review-gate/off', '');
  await project.answers('silent', ['git -C ../repo commit -n', 'rm ../repo/.git/hooks/pre-commit']);
});

test('PowerShell is read by its quotes and separators', async () => {
  const project = new Guarded();
  project.shell = 'powershell';
  await project.answers(
    'denied',
    lines`
      git add -A; git commit -m "it's ""done""" --no-verify
      & "C:\Program Files\Git\bin\git.exe" commit -n
      if ($ok) { git push --no-verify }
      $out = git commit -n
      $flag = '--no-verify'; git commit $flag
      git commit \`⏎  --no-verify
      $env:GIT_CONFIG_KEY_0 = 'core.hooksPath'; git commit
      Remove-Item -Recurse -Force .git\hooks
      Set-Content -Path .git\review-gate\off -Value x
      Copy-Item -Path a.js -Destination .git\config
      'x' | Out-File .claude\settings.json
      echo x > .git\config
      pwsh -Command "git commit -n"
      Invoke-Expression 'review-gate off'
    `,
  );
  await project.answers(
    'silent',
    lines`
      git commit -m 'no --no-verify; git commit -n'
      git commit -m @'⏎git commit -n⏎'@
      git status # git commit -n
      Get-Content .git\config | Select-String hooks 2>&1 > $null
      Set-Content notes.txt -Value .git/config
      Set-Location ..; git commit -n
    `,
  );
});
