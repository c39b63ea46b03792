import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import type { Session } from '../check/session.js';
import { runGit } from '../git/run.js';
import { ifPossible } from '../platform/errors.js';
import { withSlashes } from '../platform/paths.js';
import { shFile } from '../platform/programs/system.js';
import { storeBaseline } from '../state/installation.js';
import { stateLayout } from '../state/layout.js';
import { type GitHook, wiringLayout } from '../wiring/layout.js';
import { hookSettings, liveWiring } from '../wiring/live.js';

const failures = [1, 2, 3, 126, 127, 128, 255];

/** Has git run a hook in this worktree. Told of the trial, ours reports and stops before anyone else's runs. */
export async function fires(session: Session, hook: GitHook): Promise<boolean> {
  const wiring = await liveWiring(session.git, hook);
  if (!wiring) return false;
  const place = { cwd: session.repo.top, env: { ...session.env, REVIEW_GATE_TRIAL: '1' } };
  const args = hook === 'reference-transaction' ? ['prepared'] : [];
  const [shell, ...words] = shFile(wiring, args, place.env);
  // Through git, pre-commit would go on to run the project's checks, which may rewrite files.
  const { stderr } = wiring.endsWith('.legacy')
    ? await execa(shell, words, { ...place, extendEnv: false, reject: false, stdin: 'ignore' })
    : await runGit(['hook', 'run', hook, '--', ...args], place, {
        config: await othersOff(session, hook, wiring),
        allow: failures,
      });
  return stderr.includes(`review-gate: ${hook} fired`);
}

/**
 * Makes an unreviewed commit, or pushes one, in a scratch repository that has this clone's copy of the
 * program for its hooks. Returns what went wrong, or nothing if the hook refused as it should.
 */
export async function faultInRefusing(session: Session, hook: GitHook): Promise<string | undefined> {
  const cwd = fs.mkdtempSync(path.join(session.git.scratch.path, 'trial-'));
  const place = { cwd, env: scratchEnvironment(session.env) };
  await runGit(['init', '--quiet', '--template=', '--initial-branch=trial'], place);
  fs.writeFileSync(path.join(cwd, 'trial.js'), 'unreviewed\n');
  await runGit(['add', 'trial.js'], place);
  if (hook === 'pre-push') await runGit(['commit', '--message=trial'], place);

  const layout = stateLayout(path.join(cwd, '.git'));
  storeBaseline(layout, []);
  // A folder that the copying makes would be as read-only as its source.
  for (const folder of [layout.bin, layout.dist]) fs.mkdirSync(folder);
  for (const part of ['bin', 'node', 'dist'] as const) {
    ifPossible(() => fs.cpSync(session.layout[part], layout[part], { recursive: true }));
  }
  // Were it left, it would refuse in the place of a pre-commit that does not.
  if (hook === 'pre-commit') fs.rmSync(path.join(layout.bin, 'reference-transaction'), { force: true });

  const attempts = {
    'pre-commit': ['commit', '--message=trial'],
    'reference-transaction': ['commit', '--no-verify', '--message=trial'],
    'pre-push': ['push', '.', 'trial:pushed'],
  };
  const config = [`core.hooksPath=${withSlashes(layout.bin)}`];
  const { code, stderr } = await runGit(attempts[hook], place, { config, allow: failures });
  if (code === 0) return 'it let unreviewed work through';
  if (/unreviewed +trial\.js/.test(stderr)) return undefined;
  const [reason = ''] = stderr.replaceAll(layout.root, session.layout.root).trim().split('\n');
  return reason.replace(/^review-gate: (unavailable: )?|\.$/g, '');
}

/** A git with config hooks runs them all, and the hooks folder too, even after one has failed. */
async function othersOff(session: Session, hook: GitHook, wiring: string): Promise<string[]> {
  const names = (await hookSettings(session.git)).namesFor(hook);
  const isInConfig = wiring === wiringLayout(session.repo.commonDir).functions;
  return [
    ...names.filter((name) => !name.startsWith('review-gate-')).map((name) => `hook.${name}.enabled=false`),
    ...(isInConfig ? ['core.hooksPath=/dev/null'] : []),
  ];
}

function scratchEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const identity = ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'review-gate'],
    [`GIT_${role}_EMAIL`, 'trial@example.invalid'],
  ]);
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !/^GIT_(?!EXEC_PATH$)/.test(name))),
    ...Object.fromEntries(identity),
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
    // The user's ignore file is found here, even with no config.
    XDG_CONFIG_HOME: '/dev/null',
  };
}
