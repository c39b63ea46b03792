import path from 'node:path';
import { runGit } from '../../git/run.js';
import { launcherPath } from '../../setup/agent-settings/entry.js';
import { hookFiles } from '../../setup/agent-settings/files.js';
import { isKnown } from '../shell/call.js';
import { isFolder, realPath, textIn } from '../shell/folders.js';
import type { Arguments } from '../shell/options.js';
import type { Gates } from './gates.js';
import type { GitCall } from './git-call.js';
import { argumentsOf, isDryRun } from './git-verbs.js';
import type { Offence } from './offence.js';

/** `git clean` and `git stash --all` take away an agent's untracked hook settings without naming them. */
export async function sweepIn(git: GitCall, gates: Gates): Promise<Offence | undefined> {
  const read = argumentsOf(git);
  const cleaning = asCleaning(git, read);
  const top = cleaning?.every(isKnown) && isFolder(git.cwd) && gates.of(git)?.top;
  if (!cleaning || !top) return undefined;
  const ours = Object.values(hookFiles).filter((file) =>
    textIn(path.join(top, file))?.includes(launcherPath),
  );
  if (ours.length === 0) return undefined;

  const removed = await removedBy(cleaning, realPath(git.cwd), gates.env);
  const lost = ours.filter((file) => removed.some((entry) => path.join(top, file, '/').startsWith(entry)));
  if (lost.length === 0) return undefined;
  const remedy =
    git.verb === 'stash'
      ? 'Use --include-untracked, which leaves ignored files in place.'
      : `Keep them by adding: ${exclusions(lost, read).join(' ')}`;
  return { rule: 'sweep', part: git.text, remedy };
}

/** The arguments of a `git clean` that removes the same untracked files. */
function asCleaning(git: GitCall, read: Arguments): string[] | undefined {
  if (isDryRun(git, read)) return undefined;
  if (git.verb === 'stash' && read.has('all')) {
    return ['-dx', '--', ...(read.operands[0] === 'save' ? [] : withoutPush(read.operands))];
  }
  if (git.verb !== 'clean') return undefined;
  const flags = ['d', 'x', 'X'].filter((flag) => read.has(flag)).map((flag) => `-${flag}`);
  return [...flags, ...read.values('exclude').map((glob) => `--exclude=${glob}`), '--', ...read.operands];
}

function withoutPush(operands: string[]): string[] {
  return operands.slice(operands[0] === 'push' ? 1 : 0);
}

/** Absolute paths, each with a slash at its end. If git rejects the arguments, it will remove nothing. */
async function removedBy(cleaning: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const place = { cwd, env: { ...env, LC_ALL: 'C' } };
  const { stdout } = await runGit(['clean', '--dry-run', ...cleaning], place, { allow: [128] });
  const lines = stdout.toString().matchAll(/^Would remove (.*)/gm);
  return [...lines].map(([, entry = '']) => path.join(cwd, entry, '/'));
}

/** `-X` removes what the patterns match, so there they are negated, for an ignored folder too. */
function exclusions(files: string[], read: Arguments): string[] {
  if (!read.has('X')) return files.map((file) => `-e /${file}`);
  const paths = files.flatMap((file) =>
    file.split('/').map((_, index, names) => names.slice(0, index + 1).join('/')),
  );
  return paths.map((file) => `-e '!/${file}'`);
}
