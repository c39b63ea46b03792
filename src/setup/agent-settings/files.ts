import type { AgentName } from '../../platform/agents.js';

/** Where `init` puts each agent's hooks, from the worktree's top. */
export const hookFiles: Record<AgentName, string> = {
  claude: '.claude/settings.local.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  copilot: '.github/hooks/review-gate.json',
  opencode: '.opencode/plugins/review-gate.js',
  cursor: '.cursor/hooks.json',
};

/** Files that can switch an agent's hooks off. Each path counts from the worktree's top, or from HOME. */
export const hookSettingsFiles: string[] = [
  ...Object.values(hookFiles),
  '.claude/settings.json',
  '.codex/config.toml',
  '.gemini/trustedFolders.json',
  '.github/copilot/settings.json',
  '.github/copilot/settings.local.json',
  '.copilot/config.json',
  '.copilot/settings.json',
];
