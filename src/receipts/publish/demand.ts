import type { Session } from '../../check/session.js';
import { modes } from '../../gate/change.js';
import { policyFile } from '../../gate/policy.js';
import { boundaryOf, listCommits } from '../../git/commits.js';
import type { Git } from '../../git/git.js';

/** Why a push needs a receipt. */
export interface Demand {
  /** A commit whose config asks for one. */
  commit: string;
  trunk?: Trunk;
  /** Whether that config asks for the text of findings too. */
  withText: boolean;
}

/** The branch that pull requests most likely go to. */
interface Trunk {
  remote: string;
  commit: string;
}

/**
 * `verify` goes by the base's config, so the pushed one is not enough to go by: the branch may have
 * been cut before the project opted in, or may be the one that opts out.
 */
export async function receiptDemand(
  session: Session,
  remote: string,
  tips: string[],
): Promise<Demand | undefined> {
  const { git, trust, policies } = session;
  const trunk = await findTrunk(git, remote);
  const under = boundaryOf(await listCommits(git, tips, await trust.tips()));
  const candidates = [...new Set([...(trunk ? [trunk.commit] : []), ...tips, ...under])];
  const files = await Promise.all(candidates.map((commit) => git.info(`${commit}:${policyFile}`)));
  for (const [index, commit] of candidates.entries()) {
    const file = files[index];
    const policy = file?.type === 'blob' ? await policies.of(`${modes.file}:${file.oid}`) : undefined;
    const receipts = policy?.config.receipts;
    if (receipts) return { commit, trunk, withText: receipts.findings === 'full' };
  }
  return undefined;
}

export async function findTrunk(git: Git, pushedTo: string): Promise<Trunk | undefined> {
  // What is pushed to may be a URL or a path, which names no ref.
  const remotes = ['upstream', pushedTo, 'origin'].filter((name) => /^[^\s:~^@]+$/.test(name));
  const found = await Promise.all(
    remotes.flatMap((remote) =>
      ['HEAD', 'main', 'master'].map(async (branch) => {
        const tip = await git.info(`refs/remotes/${remote}/${branch}`);
        return tip?.type === 'commit' ? { remote, commit: tip.oid } : undefined;
      }),
    ),
  );
  return found.find(Boolean);
}
