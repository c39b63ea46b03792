import path from 'node:path';
import type { Node } from 'jsonc-parser';
import type { Session } from '../../check/session.js';
import type { AgentName } from '../../platform/agents.js';
import { homeFolder } from '../../platform/programs/environment.js';
import { parseToml, tomlValue } from './codex-server.js';
import { launcherPath } from './entry.js';
import { hookFiles } from './files.js';
import { geminiHome } from './gemini-home.js';
import { member, parseObject } from './jsonc.js';
import { readSettings } from './settings-file.js';
import { otherWorktrees } from './worktrees.js';

export interface Obstacle {
  detail: string;
  fix: string;
}

/** What keeps a host from running hooks that are in its settings. Hosts say nothing of these. */
export async function findObstacle(session: Session, name: AgentName): Promise<Obstacle | undefined> {
  return obstacleInSettings(session, name) ?? (name === 'codex' ? untrustedByCodex(session) : undefined);
}

/** Those that are there already when `init` runs, before anything can be trusted. */
export function obstacleInSettings({ repo, env }: Session, name: AgentName): Obstacle | undefined {
  const here = (file: string): string => path.join(repo.top, file);
  const atHome = (file: string): string => path.join(homeFolder(env), file);
  switch (name) {
    case 'claude': {
      const user = path.join(env.CLAUDE_CONFIG_DIR || atHome('.claude'), 'settings.json');
      const layers = [here(hookFiles.claude), here('.claude/settings.json'), user];
      return (
        notPlainJson(here(hookFiles.claude)) ??
        badClaudeEntry(here(hookFiles.claude)) ??
        switchedOff(layers, ['disableAllHooks'], true)
      );
    }
    case 'codex':
      return notPlainJson(here(hookFiles.codex));
    case 'gemini':
      return switchedOff(
        [here(hookFiles.gemini), path.join(geminiHome(env), hookFiles.gemini)],
        ['hooksConfig', 'enabled'],
        false,
      );
    case 'copilot': {
      const project = ['settings.local.json', 'settings.json'].map((file) => here(`.github/copilot/${file}`));
      const user = ['settings.json', 'config.json'].map((file) => atHome(`.copilot/${file}`));
      return switchedOff([here(hookFiles.copilot), ...project, ...user], ['disableAllHooks'], true);
    }
    default:
      return undefined;
  }
}

/** The first of the files that has the setting decides. */
function switchedOff(files: string[], keys: string[], off: boolean): Obstacle | undefined {
  const settings = files.map((file) => ({ file, node: keys.reduce(member, load(file)) }));
  const { file, node } = settings.find((setting) => setting.node) ?? {};
  if (node?.value !== off) return undefined;
  return { detail: `${file} switches all hooks off`, fix: `Remove "${keys.join('.')}" from that file.` };
}

function notPlainJson(file: string): Obstacle | undefined {
  try {
    JSON.parse(readSettings(file).replace(/^\xef\xbb\xbf/, ''));
    return undefined;
  } catch {
    return {
      detail: `${file} is not plain JSON, so the agent may ignore it`,
      fix: 'Remove the comments and trailing commas from that file.',
    };
  }
}

function badClaudeEntry(file: string): Obstacle | undefined {
  const groups = member(member(load(file), 'hooks'), 'PreToolUse')?.children ?? [];
  const isBad = (hook: Node | undefined): boolean =>
    !member(hook, 'type') || (member(hook, 'type')?.value === 'command' && !member(hook, 'command')?.value);
  if (!groups.some((group) => (member(group, 'hooks')?.children ?? [undefined]).some(isBad))) {
    return undefined;
  }
  return {
    detail: `${file} has a PreToolUse hook with no type or no command, so none of its hooks run`,
    fix: 'Mend or remove that hook.',
  };
}

/** A linked worktree inherits the trust of the main one. Whether a trusted hash is current, only Codex knows. */
async function untrustedByCodex(session: Session): Promise<Obstacle | undefined> {
  const { repo, env } = session;
  const userConfig = path.join(env.CODEX_HOME || path.join(homeFolder(env), '.codex'), 'config.toml');
  const tops = [repo.top, ...(await otherWorktrees(session))];
  const config = parseToml(readSettings(userConfig), userConfig);
  const isTrusted = tops.some((top) => {
    const file = path.join(top, hookFiles.codex);
    const groups = member(member(load(file), 'hooks'), 'PreToolUse')?.children ?? [];
    const position = groups.findIndex((group) =>
      `${member(member(group, 'hooks')?.children?.[0], 'command')?.value}`.includes(launcherPath),
    );
    const state = ['hooks', 'state', `${file}:pre_tool_use:${position}:0`];
    return tomlValue(config, ...state, 'trusted_hash') && tomlValue(config, ...state, 'enabled') !== false;
  });
  if (isTrusted) return undefined;
  return {
    detail: 'Codex has not been told to trust the hooks, and skips them',
    fix: 'Start Codex here, trust the project, then trust the hooks with /hooks.',
  };
}

function load(file: string): Node | undefined {
  const text = readSettings(file);
  return text.trim() === '' ? undefined : parseObject(text, file);
}
