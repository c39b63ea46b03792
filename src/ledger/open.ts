import path from 'node:path';
import type { Session } from '../check/session.js';
import { currentBase } from '../check/work.js';
import type { Config } from '../config/schema.js';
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
