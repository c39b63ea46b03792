import { type ReviewerSetting, reviewersOf } from '../../config/reviewers.js';
import { type Config, vendorClis } from '../../config/schema.js';
import { callingAgent } from '../../platform/agents.js';
import { findProgram } from '../../platform/programs/find-program.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { commandReviewer } from './command.js';
import { gemini } from './gemini.js';
import type { Reviewer } from './reviewer.js';
import { vendorReviewer } from './vendor-cli.js';

export type { Reviewer };

const clis = { codex, claude, gemini };

/** The reviewers to try for one answer, in order. */
export interface Lineup {
  settings: ReviewerSetting[];
  /** Of configured reviewers, the next stands in after any failure. Otherwise only for one with no login. */
  isConfigured: boolean;
}

export function toReviewer(setting: ReviewerSetting, env: NodeJS.ProcessEnv): Reviewer {
  if (typeof setting === 'string') return vendorReviewer(clis[setting], {}, env);
  if ('command' in setting) return commandReviewer(setting, env);
  return vendorReviewer(clis[setting.use], setting, env);
}

/** In order of preference. */
export function installedClis(env: NodeJS.ProcessEnv): (keyof typeof clis)[] {
  return vendorClis.filter((name) => findProgram(name, process.cwd(), env));
}

/**
 * The configured reviewers, installed or not. With none: the best CLI that is installed, of another vendor
 * than the agent if there is one, and after it those that `init` named.
 */
export function lineUp(
  config: Pick<Config, 'reviewer'>,
  env: NodeJS.ProcessEnv,
  named: string[],
  agent = callingAgent(env) as string | undefined,
): Lineup {
  if (config.reviewer) return { settings: reviewersOf(config), isConfigured: true };
  const preferred = installedClis(env).sort((a, b) => Number(a === agent) - Number(b === agent));
  return {
    settings: preferred.filter((name, rank) => rank === 0 || named.includes(name)),
    isConfigured: false,
  };
}
