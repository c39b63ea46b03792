import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../check/session.js';
import { hashFiles } from '../fingerprint/hash-files.js';
import { absent, modes } from '../gate/change.js';
import { policyFile, policyPath } from '../gate/policy.js';
import { ownCommand } from '../messages/own-command.js';
import { ifPossible } from '../platform/errors.js';
import { readStoredPolicy, type StoredPolicy, storePolicy } from '../state/installation.js';
import type { InitContext } from './init-context.js';
import type { ConfigPlan } from './plan-config.js';

// No file has this version, so every config needs a person's approval.
const defaults: StoredPolicy = { text: '{}\n', version: `${modes.file}:none` };

/** The first `init` stores the config. Replacing that copy is for a person. Returns lines to print. */
export async function settlePolicy(
  session: Session,
  plan: ConfigPlan,
  context: InitContext,
): Promise<string[]> {
  const { layout } = session;
  const stored = ifPossible(() => readStoredPolicy(layout));
  const offered = await offeredPolicy(session, plan);
  if (stored?.text === offered.text) return [];
  if (context.isFirst) {
    storePolicy(layout, offered);
    return [];
  }

  const question = `Replace the stored policy with ${policyFile} as it is now?`;
  if (context.hasPerson && (await (context.askPerson?.(question) ?? true))) {
    storePolicy(layout, offered);
    return [`Replaced the stored policy with ${policyFile}.`];
  }
  if (!stored) storePolicy(layout, defaults);
  const outcome = stored
    ? `Kept the stored policy, which differs from ${policyFile}`
    : 'The stored policy was lost, so the defaults stand in for it';
  return [`${outcome}. A person can replace it: ${ownCommand(session)} init`];
}

async function offeredPolicy({ git, repo }: Session, { text, committed }: ConfigPlan): Promise<StoredPolicy> {
  if (committed && !fs.existsSync(path.join(repo.top, policyFile))) return { text, version: committed };
  const versions = await hashFiles(git, [{ path: policyPath, version: absent }]);
  return { text, version: versions.get(policyPath) ?? defaults.version };
}
