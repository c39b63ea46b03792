import { unavailableError, usageError } from '../platform/errors.js';
import type { GitObject } from './cat-file.js';
import { type Git, oncePerObject } from './git.js';
import { fields, terminated } from './run.js';

export interface CommitNode {
  oid: string;
  parents: string[];
}

export interface Commit extends CommitNode {
  tree: string;
  subject: string;
  /** Seconds and zone, as git stores them. */
  authorDate: string;
}

export const readCommit = oncePerObject(parseCommit);

/** A commit's tree. Before the first commit, that is the empty one. */
export async function treeOf(git: Git, oid: string | undefined): Promise<string> {
  return oid === undefined ? git.emptyTree : (await readCommit(git, oid)).tree;
}

function parseCommit({ oid, content }: GitObject): Commit {
  const text = content.toString();
  const [, tree, parents = ''] = /^tree (\w+)\n((?:parent \w+\n)*)/.exec(text) ?? [];
  if (!tree) throw unavailableError(`${oid} is not a commit.`);
  const subject = /\n\n\s*(.*)/.exec(text)?.[1] ?? '';
  const authorDate = /^author .*> (.*)$/m.exec(text)?.[1] ?? '';
  return { oid, tree, authorDate, parents: parents.match(/[0-9a-f]{40,}/g) ?? [], subject };
}

/** The commit that a user's revision names. */
export async function resolveCommit(git: Git, revision: string): Promise<string> {
  const args = ['rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`];
  const oid = (await git.run(args, { allow: [1] })).stdout.toString().trim();
  if (/^[0-9a-f]+$/.test(oid)) return oid;
  throw usageError(`"${revision}" is not a commit.`, 'Name a branch, a tag or a commit id.');
}

/** Where the first commit and the others parted, if they share any history. */
export async function mergeBase(git: Git, commits: string[]): Promise<string | undefined> {
  return (await git.run(['merge-base', ...commits], { allow: [1] })).stdout.toString().trim() || undefined;
}

/** Every commit where two parted. Merges that cross give several. */
export async function mergeBases(git: Git, commits: string[]): Promise<string[]> {
  return fields((await git.run(['merge-base', '--all', ...commits], { allow: [1] })).stdout, '\n');
}

/** A commit for git to merge or compare. The same tree and parents always give the same id. */
export function putCommit(git: Git, tree: string, parents: string[]): string {
  return git.put('commit', commitContent(tree, parents));
}

export function commitContent(tree: string, parents: string[]): Buffer {
  const identity = 'review-gate <review-gate> 0 +0000';
  const headers = [
    `tree ${tree}`,
    ...parents.map((oid) => `parent ${oid}`),
    `author ${identity}`,
    `committer ${identity}`,
  ];
  return Buffer.from(`${headers.join('\n')}\n\nUncommitted work\n`);
}

/** The commits that `tips` reach and `known` do not, children first. Ids that are gone are skipped. */
export async function listCommits(
  git: Git,
  tips: readonly string[],
  known: readonly string[],
  options: string[] = [],
): Promise<CommitNode[]> {
  const excluded = new Set(known);
  const wanted = tips.filter((oid) => !excluded.has(oid));
  if (wanted.length === 0) return [];
  const input = terminated([...wanted, ...known.map((oid) => `^${oid}`)], '\n');
  const args = ['rev-list', '--parents', '--topo-order', '--ignore-missing', ...options, '--stdin'];
  return fields((await git.run(args, { input })).stdout, '\n').map((line) => {
    const [oid = '', ...parents] = line.split(' ');
    return { oid, parents };
  });
}

/** Those of some refs whose commits `known` does not reach. For a single one, asking is not worth a process. */
export async function outside<Ref extends { commit: string }>(
  git: Git,
  refs: Ref[],
  known: string[],
): Promise<Ref[]> {
  if (refs.length < 2) return refs;
  const listed = new Set(
    (
      await listCommits(
        git,
        refs.map(({ commit }) => commit),
        known,
      )
    ).map(({ oid }) => oid),
  );
  return refs.filter(({ commit }) => listed.has(commit));
}

/** The parents of a set of commits that are not in the set themselves. */
export function boundaryOf(commits: CommitNode[]): string[] {
  const inside = new Set(commits.map(({ oid }) => oid));
  return [...new Set(commits.flatMap(({ parents }) => parents))].filter((oid) => !inside.has(oid));
}

/** Those of the commits whose trees have been downloaded. */
export async function withTrees(git: Git, commits: string[]): Promise<Set<string>> {
  const args = ['rev-list', '--no-walk', '--objects', '--filter=tree:1', '--missing=print', '--stdin'];
  const listing = new Set(fields((await git.run(args, { input: terminated(commits, '\n') })).stdout, '\n'));
  const read = await Promise.all(commits.map((oid) => readCommit(git, oid)));
  return new Set(read.filter(({ tree }) => !listing.has(`?${tree}`)).map(({ oid }) => oid));
}
