import type { AgentName } from '../../platform/agents.js';
import { codexServer } from './codex-server.js';
import { hookFiles } from './files.js';
import { claudeHooks, codexHooks, copilotHooks, cursorHooks, geminiHooks } from './hook-entries.js';
import { hooksFile } from './hooks-file.js';
import { cursorServer } from './mcp-server.js';
import { opencodePlugin } from './opencode-plugin.js';
import type { SettingsFile } from './settings-file.js';

export interface AgentSetup {
  title: string;
  /** Its name on PATH. */
  program: string;
  /** Files and folders in a worktree that show it is used there. */
  signs: string[];
  files: SettingsFile[];
  /** What is left for the user to do or to know. */
  notes: string[];
}

export const agentSetups: Record<AgentName, AgentSetup> = {
  claude: {
    title: 'Claude Code',
    program: 'claude',
    signs: ['.claude', 'CLAUDE.md'],
    files: [hooksFile(hookFiles.claude, claudeHooks)],
    notes: [],
  },
  codex: {
    title: 'Codex',
    program: 'codex',
    signs: ['.codex'],
    files: [hooksFile(hookFiles.codex, codexHooks), codexServer],
    notes: [
      'Start Codex here, trust the project, then trust the hooks with /hooks. Until then it skips them.',
      'Codex may call the `review` tool of the MCP server without asking.',
    ],
  },
  gemini: {
    title: 'Gemini CLI',
    program: 'gemini',
    signs: ['.gemini', 'GEMINI.md'],
    files: [hooksFile(hookFiles.gemini, geminiHooks)],
    notes: ['Trust the folder when Gemini asks. Until then it skips the hooks.'],
  },
  copilot: {
    title: 'Copilot CLI',
    program: 'copilot',
    signs: ['.github/copilot-instructions.md', '.github/copilot', '.github/hooks'],
    files: [hooksFile(hookFiles.copilot, copilotHooks, { version: 1 })],
    notes: [
      'Start Copilot here, and have it remember that you trust the folder. Until then it skips the hooks.',
    ],
  },
  opencode: {
    title: 'OpenCode',
    program: 'opencode',
    signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
    files: [opencodePlugin],
    notes: [],
  },
  cursor: {
    title: 'Cursor',
    program: 'cursor-agent',
    signs: ['.cursor', '.cursorrules'],
    files: [hooksFile(hookFiles.cursor, cursorHooks, { version: 1 }), cursorServer],
    notes: [
      'Trust the workspace in Cursor. These hooks follow its documentation, and are untested.',
      'Enable the MCP server review-gate there: its shell has no network for a review.',
    ],
  },
};
