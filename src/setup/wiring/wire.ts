import fs from 'node:fs';
import path from 'node:path';
import type { Place, Session } from '../../check/session.js';
import { packageProgram } from '../../messages/own-command.js';
import { withSlashes } from '../../platform/paths.js';
import { usersShell } from '../../platform/shell.js';
import { mark, writeAtomic } from '../../state/files.js';
import type { HookSettings } from '../../wiring/hook-settings.js';
import { gitHooks, wiringLayout } from '../../wiring/layout.js';
import { hookSettings } from '../../wiring/live.js';
import { installScript } from '../program-copy.js';
import { withSetupSession } from '../setup-session.js';
import { addConfigHooks, hooksInConfig, removeConfigHooks } from './config-hooks.js';
import { stampHooks } from './hook-files.js';
import { addLefthookJobs, removeLefthookJobs } from './lefthook.js';
import { findOlderGit } from './older-git.js';
import { addPin, isPinned, refreshPin, removePin } from './pin.js';
import {
  addLookouts,
  addPlainHooks,
  plainHooks,
  plainHooksFit,
  releaseEditedHooks,
  removePlainHooks,
  usesPreCommit,
} from './plain-hooks.js';

/** Makes git run the gate. Wiring that another git made for this clone is kept, and brought up to date. */
export async function wire(session: Session, { olderGit = false } = {}): Promise<void> {
  const { commonDir } = session.repo;
  const { functions, upkeep, bin, judgedFor, origin } = wiringLayout(commonDir);
  installScript('wiring.sh', functions);
  installScript('upkeep.sh', upkeep);
  for (const name of [...gitHooks, 'common.sh']) installScript(name, path.join(bin, name));
  const program = packageProgram(session.layout);
  if (program) writeAtomic(origin, `${withSlashes(program)}\n${usersShell(session.env).program(program)}\n`);

  const settings = await hookSettings(session.git);
  const inConfig = settings.hasConfigHooks || hooksInConfig(commonDir).length > 0;
  const inFiles =
    !settings.hasConfigHooks || olderGit || hasFileHooks(commonDir) || Boolean(await findOlderGit(session));
  if (inConfig && inFiles) mark(judgedFor);
  if (inConfig) await addConfigHooks(session);
  if (inFiles) await addFileHooks(session, settings, usesPreCommit(session.repo.top));
}

/** What a hook asks for when someone has written to the gate's hooks, or the repository has moved. */
export function rewire(place: Place = {}): Promise<void> {
  return withSetupSession(place, async (session) => {
    const { commonDir } = session.repo;
    if (!hasFileHooks(commonDir)) return;
    const settings = await hookSettings(session.git);
    if (!isPinned(commonDir)) {
      const wasPlain = !fs.existsSync(wiringLayout(commonDir).forwarders);
      return addFileHooks(session, settings, wasPlain);
    }
    releaseEditedHooks(commonDir);
    refreshPin(session, settings);
    await finishFileHooks(session);
  });
}

export async function unwire(session: Session): Promise<void> {
  const { commonDir } = session.repo;
  await removeConfigHooks(session);
  await removeLefthookJobs(session);
  releaseEditedHooks(commonDir);
  removePlainHooks(commonDir);
  await removePin(session);
  fs.rmSync(wiringLayout(commonDir).root, { recursive: true, force: true });
}

/** Whether any wiring is there, in working order or not. */
export function isWired(commonDir: string): boolean {
  return (
    fs.existsSync(wiringLayout(commonDir).root) ||
    hooksInConfig(commonDir).length > 0 ||
    hasFileHooks(commonDir)
  );
}

export function hasFileHooks(commonDir: string): boolean {
  return isPinned(commonDir) || plainHooks(commonDir).length > 0;
}

/** The new wiring is in place before the other goes, so that no commit finds neither. */
async function addFileHooks(session: Session, settings: HookSettings, wantsPlain: boolean): Promise<void> {
  const { commonDir, top } = session.repo;
  releaseEditedHooks(commonDir);
  // husky is about to set core.hooksPath, if it has not yet.
  const isOwnFolderUsed = settings.theirHooksPath === undefined && !fs.existsSync(path.join(top, '.husky'));
  const mayBePlain = (): boolean => wantsPlain && isOwnFolderUsed && plainHooksFit(commonDir);
  if (mayBePlain()) {
    addPlainHooks(commonDir);
    await removePin(session);
  }
  // A hook that had been installed among the forwarders may just have taken the place of ours.
  if (mayBePlain()) {
    addPlainHooks(commonDir);
  } else {
    await addPin(session, settings);
    removePlainHooks(commonDir);
  }
  await finishFileHooks(session);
}

async function finishFileHooks(session: Session): Promise<void> {
  const { commonDir } = session.repo;
  if (isPinned(commonDir)) addLookouts(commonDir);
  stampHooks(commonDir);
  await addLefthookJobs(session);
}
