import { parseConfig, requireConfig } from '../config/parse.js';
import { faultInApprovals, rulesByPathOf } from '../config/rules.js';
import { absent, type FileVersion, type GitPath, oidOf } from '../gate/change.js';
import { asksForApprovals } from '../gate/path-rules.js';
import { People } from '../gate/people.js';
import { policyFile, policyPath } from '../gate/policy.js';
import { versionAt } from '../git/trees.js';
import { usageError } from '../platform/errors.js';
import { contentOf } from './content.js';
import { signersPath } from './policies.js';
import type { Session } from './session.js';
import type { Work } from './work.js';

/** A commit may not bring in a broken config, nor go on with one. Only the commit that mends it passes. */
export async function requireSoundConfig({ git }: Session, { base, changes }: Work): Promise<void> {
  const changed = (path: GitPath | undefined): FileVersion['version'] | undefined =>
    changes.find((change) => change.path === path)?.after;
  const fileAt = async (path: GitPath): Promise<FileVersion> => ({
    path,
    version: changed(path) ?? (await versionAt(git, base.tree, path)),
  });
  const file = await fileAt(policyPath);
  if (file.version === absent) return;
  const blob = await git.find(oidOf(file.version));
  // An edit that is not staged has no blob yet. If it cannot be read, the hook will say so.
  const { config } = blob
    ? { config: requireConfig(blob.content) }
    : parseConfig((await contentOf(git, file)) ?? Buffer.alloc(0));
  if (!config) return;
  const signers = signersPath(config);
  if (!signers || !(changed(policyPath) || changed(signers)) || !asksForApprovals(rulesByPathOf(config)))
    return;

  const listing = new TextDecoder().decode(await contentOf(git, await fileAt(signers)));
  const fault = faultInApprovals(config, new People(listing, config.receipts?.bots));
  if (fault) throw unmeetableRule(fault, config.receipts?.signers, 'would have');
}

export function unmeetableRule(fault: string, signers: string | undefined, has: string): Error {
  return usageError(
    `${policyFile} ${has} a bad rule: ${fault}.`,
    `List the people in ${signers}, or change the rule in ${policyFile}. One commit may do both.`,
  );
}
