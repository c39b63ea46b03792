import type { Scope } from '../../check/work.js';
import { mergeBase, resolveCommit } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { usageError } from '../../platform/errors.js';
import { textArgument, textsIn, wordsIn } from './call-input.js';

type Range = Extract<Scope, { kind: 'range' }>;

const dotted = /^([\w@][\w@{}~^./-]*?)(\.{2,3})([\w@][\w@{}~^./-]*)?$/;
const commitId = /\b(HEAD|[0-9a-f]{7,})\b/;
const oneCommit =
  /\b(?:review(?: the)?(?: changes (?:in|of))? commit|git show)[ :`'"]+(HEAD[~^\d]*|[0-9a-f]{7,64})(?![\w:~^]|\.\.)/gi;
const mostTried = 20;

/** The commits that a call's arguments name, resolved now, since a branch may move before the call ends. */
export async function rangeInArguments(git: Git, input: unknown): Promise<Range | undefined> {
  const head = textArgument(input, 'headSha', 'headCommit', 'headRef', 'headBranch', 'head');
  const base = textArgument(input, 'baseSha', 'baseCommit');
  if (base) return between(git, base, head);

  const branch = textArgument(input, 'baseRef', 'baseBranch', 'base');
  if (branch) {
    const range = await between(git, branch, head);
    const fork = await forkPoint(git, range);
    if (fork === range.base) return range;
    throw usageError(
      `"${branch}" has commits that the work lacks, so nobody can say which diff the tool took.`,
      `Name the merge base instead: ${fork}`,
    );
  }

  const named = textArgument(input, 'range', 'commitRange', 'commit', 'commitSha', 'sha') ?? head;
  if (named === undefined) return undefined;
  return dotted.test(named) ? readDotted(git, named) : between(git, `${named}^`, named);
}

/** A range in a call's prose, such as "review main..HEAD" or "review commit 1a2b3c4". */
export async function rangeInProse(git: Git, input: unknown): Promise<Range | undefined> {
  const texts = textsIn(input);
  const commits = texts.flatMap((text) => [...text.matchAll(oneCommit)].map(([, id]) => `${id}^..${id}`));
  const words = new Set([...texts.flatMap(wordsIn), ...commits]);
  const ranges = new Map<string, Range>();
  for (const word of [...words].filter(isRange).slice(0, mostTried)) {
    // Prose has dots of its own, as in "1..10". Only what looks like an id has to be one.
    const range = await readDotted(git, word).catch((error: unknown) => {
      if (commitId.test(word)) throw error;
    });
    if (range) ranges.set(`${range.base}..${range.head}`, range);
  }
  if (ranges.size > 1) {
    throw usageError('It names more than one commit range.', 'Name only the one to review.');
  }
  return [...ranges.values()][0];
}

/** Prose trails off in dots too, so an open end counts only after two of them. */
function isRange(word: string): boolean {
  const [, , dots, head] = dotted.exec(word) ?? [];
  return head !== undefined || dots === '..';
}

async function readDotted(git: Git, word: string): Promise<Range> {
  const [, base = '', dots, head] = dotted.exec(word) ?? [];
  const range = await between(git, base, head);
  return dots === '..' ? range : { ...range, base: await forkPoint(git, range) };
}

async function between(git: Git, base: string, head = 'HEAD'): Promise<Range> {
  const headId = await resolveCommit(git, head);
  return { kind: 'range', base: await resolveCommit(git, base), head: headId };
}

async function forkPoint(git: Git, { base, head }: Range): Promise<string> {
  const fork = await mergeBase(git, [base, head]);
  if (!fork) {
    throw usageError('The two commits share no history.', 'Name a base that the work starts from.');
  }
  return fork;
}
