import type { Session } from '../check/session.js';
import { listCommits, mergeBase, resolveCommit } from '../git/commits.js';
import type { Git } from '../git/git.js';
import { usageError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';
import type { ForkFinder } from '../receipts/import.js';
import type { Report } from './report.js';

type Base = NonNullable<Report['base']>;

const trunks = ['main', 'master', 'trunk', 'develop'];

/**
 * Where the work on these parents left the branch that a pull request would go to. The branch's own
 * upstream is no candidate, or a push would empty the report.
 */
export async function findBase(
  { git, trust }: Session,
  parents: string[],
  { branch, requested }: { branch: string | null; requested?: string },
): Promise<Base | null> {
  if (requested !== undefined) {
    const commit = await forkPoint(git, await resolveCommit(git, requested), parents);
    if (commit) return { name: requested, commit };
    throw usageError(
      `"${printable(requested)}" shares no history with HEAD.`,
      'Name the branch that this work started from. In a shallow clone, fetch more history first.',
    );
  }
  const remote = ['HEAD', ...trunks].map((name) => `refs/remotes/*/${name}`);
  const local = trunks.includes(branch ?? '') ? [] : trunks.map((name) => `refs/heads/${name}`);
  return (
    (await nearest(git, await branchesMatching(git, remote), parents)) ??
    (await nearest(git, await branchesMatching(git, local), parents)) ??
    (await lastTrusted(git, await trust.tips(), parents))
  );
}

/** The same, as `importBranch` asks for it. */
export function forkFinder(requested?: string): ForkFinder {
  return async (session, head, branch) => (await findBase(session, [head], { branch, requested }))?.commit;
}

async function branchesMatching(git: Git, patterns: string[]): Promise<Base[]> {
  if (patterns.length === 0) return [];
  const format = '%(objectname) %(if)%(symref)%(then)%(symref:short)%(else)%(refname:short)%(end)';
  const { stdout } = await git.run(['for-each-ref', `--format=${format}`, ...patterns]);
  return [...stdout.toString().matchAll(/^(\w+) (.+)$/gm)].map(([, commit = '', name = '']) => ({
    name,
    commit,
  }));
}

/** The fork point that leaves the work the fewest commits. */
async function nearest(git: Git, branches: Base[], parents: string[]): Promise<Base | undefined> {
  const forks = branches.map(async ({ name, commit: tip }) => {
    const commit = await forkPoint(git, tip, parents);
    return commit
      ? [{ base: { name, commit }, distance: (await listCommits(git, parents, [commit])).length }]
      : [];
  });
  return (await Promise.all(forks)).flat().sort((a, b) => a.distance - b.distance)[0]?.base;
}

/** With no trunk to measure by, the work is what the gate has yet to trust. */
async function lastTrusted(git: Git, trusted: string[], parents: string[]): Promise<Base | null> {
  const own = await listCommits(git, parents, trusted, ['--first-parent']);
  const [commit] = own.at(-1)?.parents ?? parents;
  return commit ? { name: 'the last trusted commit', commit } : null;
}

async function forkPoint(git: Git, tip: string, parents: string[]): Promise<string | undefined> {
  return parents.length > 0 ? mergeBase(git, [tip, ...parents]) : undefined;
}
