import { callingAgent } from '../../platform/agents.js';
import { unavailableError } from '../../platform/errors.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { type CommandSetting, commandReviewer } from './command.js';
import { gemini } from './gemini.js';
import type { Reviewer } from './reviewer.js';
import { type VendorOptions, vendorReviewer } from './vendor-cli.js';

export type { Reviewer };

// In order of preference.
const clis = { codex, claude, gemini };

type CliName = keyof typeof clis;

export type ReviewerSetting = CliName | ({ use: CliName } & VendorOptions) | CommandSetting;

/** The configured reviewer, installed or not. With no setting: the best one installed, if any. */
export function chooseReviewer(
  setting: ReviewerSetting | undefined,
  env: NodeJS.ProcessEnv,
): Reviewer | undefined {
  if (setting === undefined) return secondOpinion(env);
  if (typeof setting === 'string') return vendorReviewer(clis[setting], {}, env);
  if ('command' in setting) return commandReviewer(setting, env);
  return vendorReviewer(clis[setting.use], setting, env);
}

export function requireReviewer(setting: ReviewerSetting | undefined, env: NodeJS.ProcessEnv): Reviewer {
  const reviewer = chooseReviewer(setting, env);
  if (reviewer) return reviewer;
  throw unavailableError(
    'No reviewer is installed.',
    'Install Codex, Claude Code or Gemini CLI, or set "reviewer" in .review-gate.json.',
  );
}

function secondOpinion(env: NodeJS.ProcessEnv): Reviewer | undefined {
  const installed = Object.values(clis)
    .map((cli) => vendorReviewer(cli, {}, env))
    .filter((reviewer) => reviewer.isInstalled(process.cwd()));
  return installed.find(({ name }) => name !== callingAgent(env)) ?? installed[0];
}
