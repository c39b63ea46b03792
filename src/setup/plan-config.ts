import fs from 'node:fs';
import path from 'node:path';
import { configOnDisk } from '../check/policies.js';
import type { Session } from '../check/session.js';
import { defaultConfig, requireConfig } from '../config/parse.js';
import type { Config } from '../config/schema.js';
import { absent, oidOf, type Version } from '../gate/change.js';
import { policyFile, policyPath } from '../gate/policy.js';
import { versionAt } from '../git/trees.js';

import { findLedger } from '../ledger/locate.js';
import { ifPossible } from '../platform/errors.js';

import { readStoredPolicy } from '../state/installation.js';
import { readKit } from './kit.js';
import { starterConfig } from './starter-config.js';

/** The config that the clone will have after `init`. */
export interface ConfigPlan {
  text: string;
  config: Config;
  /** There is no such file yet, and `init` is to write it. */
  isNew: boolean;
  /** Its version in HEAD, where the worktree lacks it. */
  committed?: Version;
  notes: string[];
}

export async function planConfig(session: Session, trackedPaths: string[]): Promise<ConfigPlan> {
  const { top } = session.repo;
  const kit = readKit(top);
  const ledger = findLedger(trackedPaths);
  const existing = await existingConfig(session);
  if (!existing) {
    const isElsewhere = ledger !== undefined && ledger !== defaultConfig().ledger;
    const text = starterConfig({ ...kit?.settings, ...(isElsewhere && { ledger }) });
    const notes = [...(kit?.notes ?? []), ...(ledger ? [`Adopted ${ledger} as the ledger.`] : [])];
    return { text, config: requireConfig(Buffer.from(text)), isNew: true, notes };
  }

  const config = requireConfig(Buffer.from(existing.text));
  const notes = [];
  if (kit && config.observe.tools.length === 0) {
    notes.push(
      `dev-workflow-kit's settings were not carried over, because there is a ${policyFile} already.`,
    );
  }
  if (ledger && ledger !== config.ledger && !fs.existsSync(path.join(top, config.ledger))) {
    notes.push(`To adopt your ledger, add this to ${policyFile}: "ledger": ${JSON.stringify(ledger)}`);
  }
  return { ...existing, config, notes };
}

async function existingConfig({
  git,
  layout,
  repo,
}: Session): Promise<Pick<ConfigPlan, 'text' | 'isNew' | 'committed'> | undefined> {
  if (configOnDisk(repo)) {
    return { text: fs.readFileSync(path.join(repo.top, policyFile), 'utf8'), isNew: false };
  }

  // Someone has deleted it, or checked out less than everything. That is not ours to undo.
  const tree = await git.info('HEAD^{tree}');
  const committed = tree ? await versionAt(git, tree.oid, policyPath) : absent;
  if (committed !== absent) {
    return { text: (await git.read(oidOf(committed))).content.toString(), isNew: false, committed };
  }

  // As in a new worktree, before the config is committed.
  const stored = ifPossible(() => readStoredPolicy(layout));
  return stored && { text: stored.text, isNew: true };
}
