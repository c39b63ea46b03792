/** Files that can switch an agent's hooks off. Each path counts from the worktree's top, or from HOME. */
export const hookSettingsFiles: string[] = [
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.codex/hooks.json',
  '.codex/config.toml',
  '.gemini/settings.json',
  '.gemini/trustedFolders.json',
  '.github/hooks/review-gate.json',
  '.github/copilot/settings.json',
  '.github/copilot/settings.local.json',
  '.copilot/config.json',
  '.copilot/settings.json',
  '.cursor/hooks.json',
  '.opencode/plugins/review-gate.js',
];
