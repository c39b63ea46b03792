import type { AgentName } from '../../platform/agents.js';
import { hookLaunch, inAnyShell, inBothShells, inSh } from './entry.js';

/** The entry for each event, as it stands under `hooks` in a host's settings. */
export type HookEntries = Record<string, object[]>;

/** In seconds. It is well past the program's own deadline, as most hosts run the command after theirs. */
const hostTimeout = 60;

const toClaudeProject = `if ($env:CLAUDE_PROJECT_DIR) { cd -LiteralPath $env:CLAUDE_PROJECT_DIR }; `;

export const hookCommands: Record<AgentName, string> = {
  // The hook starts where the agent's shell is, which may be outside the project.
  claude: inBothShells(hookLaunch('claude'), {
    sh: 'cd "$CLAUDE_PROJECT_DIR" 2>/dev/null; ',
    powershell: toClaudeProject,
  }),
  // Codex and Cursor run a hook in the user's own shell, which may be fish.
  codex: `sh -c '${inSh(hookLaunch('codex'))}'`,
  cursor: inAnyShell(hookLaunch('cursor')),
  // It may be in the user's settings too, and Gemini runs equal entries once.
  gemini: inBothShells(hookLaunch('gemini', '-O')),
  copilot: inSh(hookLaunch('copilot')),
  opencode: inSh(hookLaunch('opencode')),
};

/** Some hosts have a place for a second command. The others run their one command in PowerShell too. */
export const windowsCommands: Record<AgentName, string> = {
  ...hookCommands,
  codex: inAnyShell(hookLaunch('codex')),
  copilot: inAnyShell(hookLaunch('copilot')),
  opencode: inAnyShell(hookLaunch('opencode')),
};

/** For the plugin's hooks.json. These keep quiet where `init` has put the same into the settings. */
export const claudePluginHooks = claudeHooksFor(
  inBothShells(hookLaunch('claude plugin', '-O'), {
    sh: '[ -e "$CLAUDE_PROJECT_DIR/.git" ] && cd "$CLAUDE_PROJECT_DIR"; ',
    powershell: toClaudeProject,
  }),
);

export const claudeHooks = claudeHooksFor(hookCommands.claude);

export const codexHooks = grouped(
  {
    type: 'command',
    command: hookCommands.codex,
    commandWindows: windowsCommands.codex,
    timeout: hostTimeout,
  },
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

const copilotHook = {
  type: 'command',
  bash: hookCommands.copilot,
  powershell: windowsCommands.copilot,
  timeoutSec: hostTimeout,
};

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
