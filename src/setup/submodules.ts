import fs from 'node:fs';
import path from 'node:path';
import { type Session, withSession } from '../check/session.js';
import { ownCommand } from '../messages/own-command.js';
import { relativeWithSlashes } from '../platform/paths.js';
import { usersShell } from '../platform/shell.js';
import { isInstalled } from '../state/installation.js';
import { deadHooks } from '../wiring/live.js';

/** A line for each submodule that is checked out and has no gate. The parent judges only where one points. */
export async function submoduleNotes(session: Session, submodules: string[]): Promise<string[]> {
  const env = { ...session.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const notes = [];
  for (const name of submodules) {
    const cwd = path.join(session.repo.top, name);
    if (!fs.existsSync(path.join(cwd, '.git'))) continue;
    if (await withSession({ cwd, env }, isGated).catch(() => false)) continue;
    const folder = `./${relativeWithSlashes(session.cwd, cwd)}`;
    const command = usersShell(session.env).inFolder(folder, `${ownCommand(session)} init`);
    notes.push(`The submodule ${name} is not gated. To gate it: ${command}`);
  }
  return notes;
}

async function isGated(session: Session): Promise<boolean> {
  return isInstalled(session.layout) && (await deadHooks(session.git)).length === 0;
}
