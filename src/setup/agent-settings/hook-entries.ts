import { hookScript, inPosixShell, roamingHookScript } from './entry.js';

/** The entry for each event, as it stands under `hooks` in a host's settings. */
export type HookEntries = Record<string, object[]>;

/** In seconds. It is well past the program's own deadline, as most hosts run the command after theirs. */
const hostTimeout = 60;

export const hookCommands = {
  // The hook starts where the agent's shell is, which may be outside the project.
  claude: `cd "$CLAUDE_PROJECT_DIR" 2>/dev/null; ${hookScript('claude')}`,
  codex: inPosixShell(hookScript('codex')),
  // It may be in the user's settings too, and Gemini runs equal entries once.
  gemini: roamingHookScript('gemini'),
  copilot: hookScript('copilot'),
  opencode: hookScript('opencode'),
  cursor: inPosixShell(hookScript('cursor')),
};

/** For the plugin's hooks.json. These keep quiet where `init` has put the same into the settings. */
export const claudePluginHooks = claudeHooksFor(
  `[ -e "$CLAUDE_PROJECT_DIR/.git" ] && cd "$CLAUDE_PROJECT_DIR"; ${roamingHookScript('claude plugin')}`,
);

export const claudeHooks = claudeHooksFor(hookCommands.claude);

export const codexHooks = grouped(
  { type: 'command', command: hookCommands.codex, timeout: hostTimeout },
  { SessionStart: undefined, PreToolUse: '^(Bash|apply_patch|mcp__.*)$', PostToolUse: '^mcp__' },
);

export const geminiHooks = grouped(
  { name: 'review-gate', type: 'command', command: hookCommands.gemini, timeout: hostTimeout * 1000 },
  {
    SessionStart: undefined,
    BeforeTool: '^(run_shell_command|write_file|replace|mcp_.*)$',
    AfterTool: '^mcp_',
  },
);

const copilotHook = { type: 'command', bash: hookCommands.copilot, timeoutSec: hostTimeout };

export const copilotHooks: HookEntries = {
  sessionStart: [copilotHook],
  preToolUse: [{ ...copilotHook, matcher: 'bash|powershell|create|edit|apply_patch' }],
};

// No `failClosed`: it takes silence for a failure, and would have us answer `allow`.
const cursorHook = { command: hookCommands.cursor, timeout: hostTimeout };

export const cursorHooks: HookEntries = {
  sessionStart: [cursorHook],
  preToolUse: [{ ...cursorHook, matcher: 'Shell|Write|Delete' }],
};

function claudeHooksFor(command: string): HookEntries {
  return grouped(
    { type: 'command', command, timeout: hostTimeout },
    {
      SessionStart: undefined,
      PreToolUse: '^(Bash|Monitor|PowerShell|Write|Edit|MultiEdit|NotebookEdit|Skill|mcp__.*)$',
      PostToolUse: '^mcp__',
      PostToolUseFailure: '^mcp__',
      SubagentStart: undefined,
      SubagentStop: undefined,
    },
  );
}

function grouped(hook: object, matchers: Record<string, string | undefined>): HookEntries {
  return Object.fromEntries(
    Object.entries(matchers).map(([event, matcher]) => [
      event,
      [{ ...(matcher && { matcher }), hooks: [hook] }],
    ]),
  );
}
