import fs from 'node:fs';
import type { Session } from '../check/session.js';
import { type HookSettings, hooksFolder, readHookSettings } from './wiring/hook-settings.js';
import {
  configHookName,
  defaultHooksFolder,
  type GitHook,
  gitHooks,
  wiringFolder,
  wiringLayout,
} from './wiring/layout.js';
import { authorOf, isExecutable, slotAt } from './wiring/scripts.js';

const known = new WeakMap<Session, Promise<HookSettings>>();

/** The file that makes git run this hook of ours, in this worktree and environment. Nothing, if git would not. */
export async function liveWiring(session: Session, hook: GitHook): Promise<string | undefined> {
  const { commonDir } = session.repo;
  const { functions } = wiringLayout(commonDir);
  if (!fs.existsSync(functions)) return undefined;

  const settings = await hookSettings(session);
  const name = configHookName(hook);
  if (settings.namesFor(hook).includes(name) && settings.commandOf(name)?.includes(wiringFolder)) {
    return functions;
  }

  const { hooksPath } = settings;
  const folder =
    hooksPath === undefined ? defaultHooksFolder(commonDir) : hooksFolder(hooksPath, session.git.place);
  const file = `${folder}/${hook}`;
  // A forwarder that prek has set aside is not run: prek looks for it in the project's own folder.
  const slot = hooksPath === settings.theirHooksPath ? slotAt(file) : file;
  const isLive = authorOf(slot) === 'review-gate' && isExecutable(slot) && isExecutable(file);
  return isLive ? fs.realpathSync.native(slot) : undefined;
}

export async function deadHooks(session: Session): Promise<GitHook[]> {
  const wirings = await Promise.all(gitHooks.map((hook) => liveWiring(session, hook)));
  return gitHooks.filter((_, index) => !wirings[index]);
}

/** Whether a line in a hook manager's config has nothing to add: the git that ran it runs our own hook too. */
export async function isJudgedByWiring(session: Session, hook: GitHook): Promise<boolean> {
  return Boolean(session.env.GIT_EXEC_PATH && (await liveWiring(session, hook)));
}

export function hookSettings(session: Session): Promise<HookSettings> {
  const settings = known.get(session) ?? readHookSettings(session.git.place);
  known.set(session, settings);
  return settings;
}
