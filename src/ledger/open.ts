import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../check/session.js';
import { currentBase } from '../check/work.js';
import type { Config } from '../config/schema.js';
import { absent, toGitPath } from '../gate/change.js';
import { isExemptVersion } from '../gate/exempt.js';
import { branchAtHead } from '../git/head.js';
import { ifPossible } from '../platform/errors.js';
import { locateLedger } from './locate.js';
import type { WriteOptions } from './write/edit.js';

/** What every operation on a project's ledger returns, beside its own result. */
export interface LedgerResult {
  /** The ledger, as the policy names it. */
  file: string;
  /** Safe to print. */
  warnings: string[];
}

interface OpenLedger {
  /** The real, absolute path. */
  target: string;
  options: WriteOptions;
  config: Config;
  /** Gathers the warnings of each write that is given `options`. */
  result: LedgerResult;
}

/** The ledger of the policy in force. All worktrees and front ends share its lock folder. */
export async function openLedger(session: Session): Promise<OpenLedger> {
  const { config } = (await currentBase(session)).policy;
  const warnings: string[] = [];
  return {
    target: locateLedger(session.repo, config.ledger),
    options: { lockFolder: path.join(session.layout.root, 'locks'), warn: (text) => warnings.push(text) },
    config,
    result: { file: config.ledger, warnings },
  };
}

/** Like `openLedger`, for adding entries, which have to merge with those of other branches. */
export async function openLedgerToFile(session: Session): Promise<OpenLedger> {
  const { git } = session;
  const ledger = await openLedger(session);
  const [branch, clonedFrom] = await Promise.all([
    branchAtHead(git),
    git.run(['for-each-ref', 'refs/remotes/*/HEAD']),
    mergeByKeepingBoth(session, ledger.target),
  ]);
  // Only one place can count upwards: the main branch of the repository that the others were cloned from.
  const concurrent = clonedFrom.stdout.length > 0 || !/^refs\/heads\/(main|master)$/.test(branch);
  return { ...ledger, options: { ...ledger.options, concurrent } };
}

/** Has this clone merge the ledger with git's own `union`, unless the project has said how. */
async function mergeByKeepingBoth(session: Session, target: string): Promise<void> {
  const { git, repo } = session;
  const name = path.relative(fs.realpathSync(repo.top), target).replaceAll(path.sep, '/');
  // Where the ledger needs a review, every clone has to come to the same merge.
  if (!isExemptVersion(toGitPath(name), absent, (await currentBase(session)).policy.rules)) return;
  const { stdout } = await git.run(['check-attr', 'merge', '--', name]);
  if (!stdout.toString().endsWith(': unspecified\n')) return;
  const file = path.join(repo.commonDir, 'info', 'attributes');
  const pattern = JSON.stringify(`/${name.replace(/[\\*?[]/g, '\\$&')}`);
  // Without it, as where a sandbox protects .git, the merge is a conflict between whole entries.
  ifPossible(() => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.appendFileSync(file, `\n${pattern} merge=union\n`);
  });
}
