import {
  absent,
  type Change,
  type FileVersion,
  type GitPath,
  pathText,
  toGitPath,
  toVersion,
} from '../gate/change.js';
import { unavailableError } from '../platform/errors.js';
import type { CommitNode } from './commits.js';
import type { Git } from './git.js';
import { fields, isNotDownloaded, terminated } from './run.js';

/** A rename is its two halves, a deletion and an addition, and the addition says where it came from. */
export interface TreeChange extends Change {
  renamedFrom?: FileVersion;
}

export interface DiffOptions {
  renames?: boolean;
  /** Others may be reported too. */
  paths?: GitPath[];
}

// `--ignore-submodules`, because .gitmodules can hide a moved pointer.
const rawDiff = ['diff-tree', '-r', '-z', '--raw', '--no-abbrev', '--ignore-submodules=none'];
const mostPathspecs = 200;

/** Compares two trees or commits. */
export async function diffTrees(
  git: Git,
  from: string,
  to: string,
  options: DiffOptions = {},
): Promise<TreeChange[]> {
  if (from === to) return [];
  return parseRawDiff(await diffTree(git, [from, to], undefined, options)).flat();
}

/** Compares each commit with the one parent that is listed for it, or with nothing, in one call. */
export async function diffCommits(
  git: Git,
  commits: CommitNode[],
  options: DiffOptions = {},
): Promise<TreeChange[][]> {
  if (commits.length === 0) return [];
  const input = terminated(
    commits.map(({ oid, parents }) => [oid, ...parents].join(' ')),
    '\n',
  );
  const diffs = parseRawDiff(await diffTree(git, ['--stdin', '--always', '--root'], input, options)).slice(1);
  if (diffs.length !== commits.length) throw unavailableError('git diff-tree left out a commit.');
  return diffs;
}

/** One list for what comes before any commit id, and one for each commit. */
export function parseRawDiff(output: Buffer): TreeChange[][] {
  let changes: TreeChange[] = [];
  const diffs = [changes];
  const rest = fields(output, '\0').reverse();
  const nextPath = (): GitPath => (rest.pop() || unreadable('a change without a path')) as GitPath;
  for (let field = rest.pop(); field !== undefined; field = rest.pop()) {
    if (/^[0-9a-f]{40,64}$/.test(field)) {
      changes = [];
      diffs.push(changes);
      continue;
    }
    const [, oldMode = '', newMode = '', oldOid = '', newOid = '', status] =
      /^:(\d{6}) (\d{6}) ([0-9a-f]+) ([0-9a-f]+) ([ADMRT])\d*$/.exec(field) ?? unreadable(field);
    const [path, before, after] = [nextPath(), toVersion(oldMode, oldOid), toVersion(newMode, newOid)];
    if (status === 'R') {
      const renamedFrom = { path, version: before };
      changes.push({ path, before, after: absent }, { path: nextPath(), before: absent, after, renamedFrom });
    } else {
      changes.push({ path, before, after });
    }
  }
  return diffs;
}

async function diffTree(
  git: Git,
  args: string[],
  input: Buffer | undefined,
  options: DiffOptions,
): Promise<Buffer> {
  // Git would read all of the real index, to no end.
  const call = { input, index: git.newIndex() };
  const run = async (detection: string): Promise<Buffer> =>
    (await git.runOnObjects([...rawDiff, detection, ...args, '--', ...pathspecs(options.paths)], call))
      .stdout;
  if (!options.renames) return run('--no-renames');
  return run('--find-renames').catch((error: unknown) => {
    // Without the blobs, git can still pair files that have the same id.
    if (isNotDownloaded(error)) return run('--find-renames=100%');
    throw error;
  });
}

/** Arguments have to be few and valid UTF-8. If they are not, git reports every path. */
function pathspecs(paths: GitPath[] = []): string[] {
  const fit = paths.length <= mostPathspecs && paths.every((path) => toGitPath(pathText(path)) === path);
  return fit ? paths.map(pathText) : [];
}

function unreadable(what: string): never {
  throw unavailableError(`git diff-tree printed something unexpected: ${what}`);
}
