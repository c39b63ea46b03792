import { digest } from '../platform/digest.js';
import type { Config } from './schema.js';

/** One reviewer, as the config spells it. */
export type ReviewerSetting = Exclude<NonNullable<Config['reviewer']>, unknown[]>;

/** The configured reviewers, in the order in which they are tried. */
export function reviewersOf({ reviewer }: Pick<Config, 'reviewer'>): ReviewerSetting[] {
  return [reviewer ?? []].flat();
}

/** The program and arguments of a `command` reviewer. A vendor's CLI has none. */
export function commandOf(setting: ReviewerSetting): string[] {
  return typeof setting === 'object' && 'command' in setting ? setting.command : [];
}

/** Any of these may name a file, also within the one word that `sh -c` is given. */
export function wordsIn(command: string[]): string[] {
  return command.flatMap((word) => [word, ...word.split(/[\s="'<>|;&()`]+/)]).filter(Boolean);
}

/**
 * What records and receipts call a reviewer: `codex`, `claude:opus` or `sh#1a2b3c4d`. Receipts are
 * published, so words that may hold a key, an account or a home folder go in as a digest.
 */
export function reviewerId(setting: ReviewerSetting): string {
  if (typeof setting === 'string') return setting;
  if ('command' in setting) {
    const program = /(?:^|[/\\])([\w.+-]+)$/.exec(setting.command[0]?.replace(/\s.*/s, '') ?? '')?.[1];
    return `${program ?? 'command'}#${digest(JSON.stringify(setting.command), 8)}`;
  }
  const { use, model } = setting;
  if (model === undefined) return use;
  return /^[\w.-]+$/.test(model) ? `${use}:${model}` : `${use}#${digest(model, 8)}`;
}
