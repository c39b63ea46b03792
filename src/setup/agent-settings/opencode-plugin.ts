import { npxCommand } from '../../messages/own-command.js';
import { asGitArguments, hookLaunch, launcherPath } from './entry.js';
import { hookFiles } from './files.js';
import { hookCommands } from './hook-entries.js';
import { brokenSettings, type SettingsFile } from './settings-file.js';

// OpenCode skips a plugin whose import fails, so this one imports nothing of ours.
const source = `// Written by \`review-gate init\`. It does nothing in a clone where that has not run.
import { spawn } from 'node:child_process';
import { homedir } from 'node:os';

const script = ${JSON.stringify(hookCommands.opencode)};
const gitArguments = ${JSON.stringify(asGitArguments(hookLaunch('opencode')))};
const tools = ['bash', 'write', 'edit', 'multiedit', 'patch', 'apply_patch'];

export const ReviewGate = async ({ directory }) => {
  const briefings = new Map();
  const ask = (payload) =>
    new Promise((resolve, reject) => {
      // Windows has no sh but git's own, and would look for git in the folder that it is started in.
      const child =
        process.platform === 'win32'
          ? spawn('git', ['-C', directory, ...gitArguments], { cwd: homedir(), windowsHide: true })
          : spawn('/bin/sh', ['-c', script], { cwd: directory });
      const chunks = [];
      child.stdout.on('data', (chunk) => chunks.push(chunk));
      child.stderr.resume();
      child.on('error', reject);
      child.on('close', (code) =>
        code === 0 ? resolve(Buffer.concat(chunks).toString()) : reject(new Error('exit ' + code)),
      );
      child.stdin.on('error', () => {});
      child.stdin.end(JSON.stringify({ cwd: directory, ...payload }));
    })
      .then((reply) => JSON.parse(reply || '{}'))
      .catch(({ message }) => {
        const failure = 'review-gate: unavailable: its hook failed (' + message.trim().replaceAll('\\n', ' ') + '). Run: ${npxCommand} init';
        // With no launcher to tell what concerns the gate, all that names git is held.
        const { command, filePath, patchText } = payload.tool_input ?? {};
        const namesGit = /\\bgit\\b/i.test([command, filePath, patchText].join(' ').replaceAll(directory, ''));
        return { context: failure, deny: namesGit && failure };
      });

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
