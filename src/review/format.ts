import type { Assessment } from '../check/assess.js';
import type { Session } from '../check/session.js';
import { type GitPath, isRegularFile, pathText, toGitPath } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { runGit, terminated } from '../git/run.js';
import { statFile } from '../git/worktree.js';
import { programFailure, runProgram } from '../platform/programs/run-program.js';

const namesPerRun = 500;

/** Runs the formatter on the files that are about to be reviewed. Tells whether there was any to run it on. */
export async function runFormatter(
  { repo, env }: Session,
  { scope, snapshot }: Assessment,
  items: FileStatus[],
  argv: string[],
): Promise<boolean> {
  if (!snapshot) return false;
  const isAsStaged = (path: GitPath): boolean =>
    !snapshot.unstaged.has(path) && statFile(repo, path) !== undefined;
  const paths = items
    .filter(({ isPending, change }) => isPending && isRegularFile(change.after))
    .map(({ change }) => change.path)
    // A name that is not UTF-8 cannot be an argument, and a half-staged file cannot be staged again.
    .filter((path) => toGitPath(pathText(path)) === path && (scope.kind !== 'staged' || isAsStaged(path)));

  for (let start = 0; start < paths.length; start += namesPerRun) {
    const names = paths.slice(start, start + namesPerRun).map((path) => pathText(path).replace(/^-/, './-'));
    const { exitCode, stdout, stderr } = await runProgram({
      label: 'The formatter',
      argv: [...argv, ...names],
      cwd: repo.top,
      env,
    });
    if (exitCode !== 0) {
      throw programFailure(
        `The formatter ${argv[0]} exited ${exitCode}`,
        stderr || stdout,
        'Mend what it reports, then try again.',
      );
    }
  }
  if (scope.kind === 'staged' && paths.length > 0) {
    await runGit(
      ['update-index', '-z', '--stdin'],
      { cwd: repo.top, env },
      { input: terminated(paths, '\0') },
    );
  }
  return paths.length > 0;
}
