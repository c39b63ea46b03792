import fs from 'node:fs';
import type { Git } from '../git/git.js';
import { type HookSettings, hooksFolder, readHookSettings } from './hook-settings.js';
import {
  configHookName,
  defaultHooksFolder,
  type GitHook,
  gitHooks,
  wiringFolder,
  wiringLayout,
} from './layout.js';
import { authorOf, isExecutable, slotAt } from './scripts.js';

const known = new WeakMap<Git, Promise<HookSettings>>();

/** The file that makes git run this hook of ours, in this worktree and environment. Nothing, if git would not. */
export async function liveWiring(git: Git, hook: GitHook): Promise<string | undefined> {
  const { commonDir } = git.repo;
  const { functions } = wiringLayout(commonDir);
  if (!fs.existsSync(functions)) return undefined;

  const settings = await hookSettings(git);
  const name = configHookName(hook);
  if (settings.namesFor(hook).includes(name) && settings.commandOf(name)?.includes(wiringFolder)) {
    return functions;
  }

  const { hooksPath } = settings;
  const folder = hooksPath === undefined ? defaultHooksFolder(commonDir) : hooksFolder(hooksPath, git.place);
  const file = `${folder}/${hook}`;
  // A forwarder that prek has set aside is not run: prek looks for it in the project's own folder.
  const slot = hooksPath === settings.theirHooksPath ? slotAt(file) : file;
  const isLive = authorOf(slot) === 'review-gate' && isExecutable(slot) && isExecutable(file);
  return isLive ? fs.realpathSync.native(slot) : undefined;
}

export async function deadHooks(git: Git): Promise<GitHook[]> {
  const wirings = await Promise.all(gitHooks.map((hook) => liveWiring(git, hook)));
  return gitHooks.filter((_, index) => !wirings[index]);
}

/** Whether a line in a hook manager's config has nothing to add: the git that ran it runs our own hook too. */
export async function isJudgedByWiring(git: Git, hook: GitHook): Promise<boolean> {
  return Boolean(git.place.env.GIT_EXEC_PATH && (await liveWiring(git, hook)));
}

export function hookSettings(git: Git): Promise<HookSettings> {
  const settings = known.get(git) ?? readHookSettings(git.place);
  known.set(git, settings);
  return settings;
}
