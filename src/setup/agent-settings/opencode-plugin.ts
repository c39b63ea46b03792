import { launcherPath } from './entry.js';
import { hookFiles } from './files.js';
import { hookCommands } from './hook-entries.js';
import { brokenSettings, type SettingsFile } from './settings-file.js';

// OpenCode skips a plugin whose import fails, so this one imports nothing of ours.
const source = `// Written by \`review-gate init\`. It does nothing in a clone where that has not run.
import { spawn } from 'node:child_process';

const script = ${JSON.stringify(hookCommands.opencode)};
const tools = ['bash', 'write', 'edit', 'multiedit', 'patch', 'apply_patch'];

export const ReviewGate = async ({ directory }) => {
  const briefings = new Map();
  const ask = (payload) =>
    new Promise((resolve) => {
      const child = spawn('/bin/sh', ['-c', script], { cwd: directory, stdio: ['pipe', 'pipe', 'ignore'] });
      const chunks = [];
      child.stdout.on('data', (chunk) => chunks.push(chunk));
      child.on('error', () => resolve(''));
      child.on('close', () => resolve(Buffer.concat(chunks).toString()));
      child.stdin.on('error', () => {});
      child.stdin.end(JSON.stringify({ cwd: directory, ...payload }));
    }).then((reply) => JSON.parse(reply || '{}'));

  return {
    'tool.execute.before': async ({ tool, sessionID }, { args }) => {
      if (!tools.includes(tool)) return;
      const event = { hook_event_name: 'PreToolUse', session_id: sessionID };
      const { deny } = await ask({ ...event, tool_name: tool, tool_input: args });
      if (deny) throw new Error(deny);
    },
    'experimental.chat.system.transform': async ({ sessionID }, { system }) => {
      if (!sessionID) return;
      if (!briefings.has(sessionID)) {
        briefings.set(sessionID, ask({ hook_event_name: 'SessionStart', session_id: sessionID }));
      }
      const { context } = await briefings.get(sessionID);
      if (context) system.push(context);
    },
    event: async ({ event }) => {
      if (event.type === 'session.compacted') briefings.delete(event.properties.sessionID);
    },
  };
};
`;

/** OpenCode's hooks are JavaScript in its own process. This hands them to the launcher. */
export const opencodePlugin: SettingsFile = {
  path: hookFiles.opencode,
  add(text, where): string {
    if (text !== '' && !text.includes(launcherPath)) {
      throw brokenSettings(where, 'is a plugin that `init` did not write');
    }
    return text.replaceAll('\r\n', '\n') === source ? text : source;
  },
  remove: (text) => (text.includes(launcherPath) ? '' : text),
};
