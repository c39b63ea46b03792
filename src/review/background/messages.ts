import type { Assessment } from '../../check/assess.js';
import type { Session } from '../../check/session.js';
import { listCommits, resolveCommit } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import type { FileDiff } from '../file-diff.js';
import { maskerOf } from '../secrets/index.js';
import { cut } from './cut.js';

const mostCommits = 20;
const longestTotal = 4000;
const longestMessage = 500;

/** Such as `Signed-off-by`. They say who, and not what. */
const credit = /^[a-z-]+-by: .*\n?/gim;

/** The messages of the latest commits that the diffs come from, the oldest first. */
export async function commitMessages(
  { git }: Session,
  assessment: Assessment,
  fileDiffs: FileDiff[],
): Promise<string[]> {
  const commits = await commitsOf(git, assessment, fileDiffs);
  const masker = await maskerOf(git);
  const longest = Math.min(longestMessage, Math.floor(longestTotal / commits.length));
  const messages = commits.reverse().map(async (oid) => {
    const text = (await git.read(oid)).content.toString();
    const message = text.slice(text.indexOf('\n\n')).replace(credit, '').trim();
    return cut(masker.prose(message), longest);
  });
  return Promise.all(messages);
}

async function commitsOf(git: Git, { scope, base }: Assessment, fileDiffs: FileDiff[]): Promise<string[]> {
  const list = async (tips: string[], known: readonly string[]): Promise<string[]> =>
    (await listCommits(git, tips, known, ['--no-merges', `--max-count=${mostCommits}`])).map(
      ({ oid }) => oid,
    );
  if (scope.kind === 'range') return list([await resolveCommit(git, scope.head)], base.parents);
  const own = scope.kind === 'commit' ? [await resolveCommit(git, scope.revision)] : [];
  const hasDebt = fileDiffs.some(({ item }) => item.isDebt);
  return [...own, ...(hasDebt ? await list(base.parents, base.upstream) : [])];
}
