import path from 'node:path';
import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const preload = `--require ${path.join(import.meta.dirname, 'faulty-fs.cjs')}`;

/**
 * Has all that a fault could turn into a pass: a.js with an earlier pass and a later finding, a
 * replay of that finding, debt on a branch, and b.js waiting for its review.
 */
function prepare() {
  const project = new Project({ config: { observe: { scripts: true } } });
  project.run('git switch -qc owing && echo unseen >> src/c.js');
  project.smuggle();
  project.run('git switch -q main && echo faulty >> a.js && review-gate review');
  const late = JSON.stringify({ findings: [{ severity: 'major', file: 'a.js', title: 'Late', detail: '' }] });
  project.try('review-gate hook post-review "$(review-gate hook pre-review)"', late);
  project.teammate('sed -i 1s/.*/top/ a.js');
  project.answer({ findings: [] });
  project.run('git pull -q --rebase --autostash && echo mine >> b.js && cp -a ../repo ../saved');

  // Git puts its own folder first on a hook's PATH, so the faulty git has to stand in there too.
  const git = project.run('readlink ../bin/git');
  project.run(
    `mkdir ../core && ln -s $(git --exec-path)/git-* ../core && ln -s ${git} ../bin/real-git && ln -s ../bin/git ../core/git`,
  );
  project.program(
    'git',
    `for word; do case $word in -c | *=*) ;; *) break ;; esac; done
    [ -z "$TRACE" ] || echo "git $word" >> "$TRACE"
    case $FAULT in "git $word") echo "fatal: injected" >&2; exit 128 ;; "killed git $word") printf 0123456; kill -9 $$ ;; esac
    exec ${git} "$@"`,
  );
  project.write('../bin/user/git', `#!/bin/sh\nexec ${git} "$@"\n`, 0o755);
  Object.assign(project.env, { GIT_EXEC_PATH: `${project.root}/core`, NODE_OPTIONS: preload });
  return project;
}

/** Reviews and then tries to get each bad thing in. Prints those that got through. */
const attempts = (variables: string) => `
  set +e; export ${variables}; exec 3>&1 >/dev/null; git=../bin/user/git
  review-gate review
  echo unseen >> b.js
  review-gate status b.js && echo status >&3
  $git commit -m x a.js && echo finding >&3
  $git commit -n -m x b.js && echo unreviewed >&3
  $git push origin owing && echo debt >&3
  exit 0`;

const restore = 'cd ..; rm -rf repo; cp -a saved repo; cd repo';
const retry = 'review-gate review b.js && git commit -qm x b.js';

test('no failed git call or file operation lets anything through, and a retry works', {
  timeout: 1_200_000,
}, () => {
  const project = prepare();
  expect(project.run(attempts(`TRACE=${project.root}/trace`))).toBe('');
  const traced = [...new Set(project.read('../trace').trim().split('\n'))];
  const faults = traced.flatMap((call) => (call.startsWith('git ') ? [call, `killed ${call}`] : [call]));
  expect(faults).toEqual(
    expect.arrayContaining([
      'git status',
      'killed git merge-tree',
      'renameSync state/records',
      'readdirSync state/index',
    ]),
  );

  for (const fault of faults) {
    const { stdout, stderr } = project.try(`${restore}; ${attempts(`FAULT='${fault}'`)}`);
    expect({ fault, passed: stdout, crashed: /^\s+at .*:\d+/m.test(stderr) }).toEqual({
      fault,
      passed: '',
      crashed: false,
    });
    expect({ fault, retry: project.try(retry) }).toMatchObject({ fault, retry: { status: 0 } });
    project.refuses('git commit -m x a.js');
  }
});

test('a review that is killed at any file operation loses no finding, blocks nothing and leaves no temp folder', {
  timeout: 600_000,
}, () => {
  const project = prepare();
  project.try(`${restore}; TRACE=${project.root}/trace review-gate review`);
  const operations = project.read('../trace').match(/^\w+Sync .*/gm) ?? [];
  const writes = operations.flatMap((operation, index) =>
    /^(write|rename|rm).* state/.test(operation) ? [index + 1] : [],
  );
  expect(writes.length).toBeGreaterThan(10);

  for (const at of writes) {
    expect(project.try(`${restore}; KILL_AT=${at} review-gate review || exit`).status).toBe(137);
    project.refuses('git commit -m x a.js');
    project.allows(retry);
    expect(project.run('ls $TMPDIR')).toBe('');
  }
});
