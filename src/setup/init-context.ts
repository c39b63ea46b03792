import fs from 'node:fs';
import type { Session } from '../check/session.js';
import { isPersonPresent } from '../platform/person.js';
import { isWired } from './wiring/wire.js';

export type Ask = (question: string) => Promise<boolean>;

/** What decides how much one run of `init` may do. */
export interface InitContext {
  /** The gate has never been installed in this clone. */
  isFirst: boolean;
  hasPerson: boolean;
  /** There only if a person is, and has not said to ask nothing. */
  askPerson: Ask | undefined;
}

export function initContextOf(
  { env, layout, repo }: Session,
  { ask, auto }: { ask?: Ask; auto?: boolean },
): InitContext {
  const hasTraces = [layout.baseline, layout.policy, layout.bin].some((file) => fs.existsSync(file));
  const hasPerson = !auto && isPersonPresent(env);
  return {
    isFirst: !hasTraces && !isWired(repo.commonDir),
    hasPerson,
    askPerson: hasPerson ? ask : undefined,
  };
}
