import { type Assessment, assess } from '../../check/assess.js';
import type { Session } from '../../check/session.js';
import { currentBase, currentParents, type Scope } from '../../check/work.js';
import type { Config } from '../../config/schema.js';
import { untrackedFiles } from '../../fingerprint/untracked.js';
import { type Change, type GitPath, pathText } from '../../gate/change.js';
import { hasSecretName } from '../../gate/secrets.js';
import { mergeBase, resolveCommit, treeOf } from '../../git/commits.js';
import { editTree } from '../../git/trees.js';
import { mayLoad } from './may-load.js';

/** Where the programs to run come from. Nothing under review has a say in it. */
export interface ProgramSource {
  config: Config;
  /** Their files, if what is checked out may be a stranger's. */
  tree?: string;
}

/** HEAD's policy, short of its debt. Under `attest` it is BASE's, and so it is where HEAD has commits of the range. */
export async function programSource(
  session: Session,
  { scope, trusted }: { scope?: Scope; trusted?: string[] },
): Promise<ProgramSource> {
  const { git, history, policies } = session;
  if (policies.fixed && trusted) {
    return { config: (await policies.of(policies.fixed)).config, tree: await treeOf(git, trusted[0]) };
  }
  const [head] = scope?.kind === 'range' ? await currentParents(session) : [];
  if (head && scope?.kind === 'range') {
    const [fork, shared] = await Promise.all(
      [scope.base, scope.head].map(async (end) => mergeBase(git, [head, await resolveCommit(git, end)])),
    );
    if (fork !== shared) {
      const { policy, tree, debt } = await history.baseOf(fork ? [fork] : []);
      return { config: policy.config, tree: await undo(session, tree, debt.changes()) };
    }
  }
  return { config: (await currentBase(session)).policy.config };
}

/** If these commands may load a file that is not approved as it is on disk: such files, and the approved tree. */
export async function unapprovedFiles(
  session: Session,
  commands: string[][],
  known?: Assessment,
): Promise<{ files: string[]; tree: string } | undefined> {
  const loaded = (paths: GitPath[]): string[] => {
    const names = paths.map(pathText);
    return [...new Set(commands.flatMap((command) => mayLoad(command, session.repo.top, names)))];
  };
  // By name, since an assessment leaves many unread. An untracked `.env` is how a script gets its key.
  const untracked = (await untrackedFiles(session.git)).filter((path) => !hasSecretName(path));
  const isWhole = known?.scope.kind === 'worktree' && known.paths.length === 0;
  const tracked = (): Promise<Assessment> => assess(session, { scope: { kind: 'tracked' } });
  // An untracked file may have been approved. If one cannot be read, none counts as that.
  const look = (): Promise<Assessment> =>
    loaded(untracked).length > 0 ? assess(session).catch(tracked) : tracked();
  const { base, items } = isWhole ? known : await look();
  const covered = items.filter(({ verdict }) => verdict.state === 'covered').map(({ change }) => change);
  const others = items.filter(({ verdict }) => verdict.state !== 'covered').map(({ change }) => change);
  const judged = new Set(items.map(({ change }) => change.path));
  const files = loaded([...others.map(({ path }) => path), ...untracked.filter((path) => !judged.has(path))]);
  if (files.length === 0) return undefined;
  const { tree } = await editTree(
    session.git,
    base.tree,
    covered.map(({ path, after }) => [path, after]),
  );
  return { files, tree: await undo(session, tree, others) };
}

async function undo({ git }: Session, tree: string, changes: Change[]): Promise<string> {
  return (
    await editTree(
      git,
      tree,
      changes.map(({ path, before }) => [path, before]),
    )
  ).tree;
}
