import path from 'node:path';
import type { Session } from '../../check/session.js';
import { excludeFromGit } from '../../git/exclude.js';
import type { AgentName } from '../../platform/agents.js';
import { ifPossible, toGateError } from '../../platform/errors.js';
import { indent } from '../../platform/words.js';
import { mark } from '../../state/files.js';
import { agentSetups } from './agents.js';
import { chosenFolder } from './chosen.js';
import { hookFiles } from './files.js';
import { claimHomeEntry, geminiHome, needsHomeEntry } from './gemini-home.js';
import { obstacleInSettings } from './obstacles.js';
import { readSettings, type SettingsFile, withEntries, writeSettings } from './settings-file.js';
import { otherWorktrees, trackedText } from './worktrees.js';

/** Puts our hooks into an agent's settings, in each worktree of the clone. Returns the lines to print. */
export async function installAgent(session: Session, name: AgentName): Promise<string[]> {
  const { title, files, notes } = agentSetups[name];
  const { top } = session.repo;
  const home = name === 'gemini' && (await needsHomeEntry(session)) ? geminiHome(session.env) : undefined;
  // A broken file stops the work before anything is written.
  for (const file of files) {
    for (const folder of home ? [top, home] : [top]) withEntries(folder, file);
  }

  const remarks: string[] = [];
  const others = await otherWorktrees(session);
  for (const file of files) {
    if ((await trackedText(session, top, file.path)) === undefined) {
      addUntracked(session, top, file);
    } else if (add(top, file)) {
      remarks.push(
        `${file.path} is tracked: review and commit this change. It is harmless without the gate.`,
      );
    }
    for (const other of others) remarks.push(...(await addElsewhere(session, other, file)));
    if (home) {
      add(home, file);
      claimHomeEntry(session);
      remarks.push(
        `Also in ${path.join(home, file.path)}, as Gemini turns off the hooks of a git before 2.54.`,
      );
    }
  }
  mark(path.join(chosenFolder(session.layout), name));
  // A file that cannot be read is for `doctor` to name, if it is not one of those just written.
  const obstacle = ifPossible(() => obstacleInSettings(session, name));
  if (obstacle) remarks.push(`Not working yet: ${obstacle.detail}. ${obstacle.fix}`);
  const paths = files.map((file) => file.path).join(' and ');
  return [`${title}: set up in ${paths}.`, ...[...remarks, ...notes].map((line) => indent(line))];
}

/** In another worktree a tracked file belongs to another branch's work, and is left alone. */
async function addElsewhere(session: Session, top: string, file: SettingsFile): Promise<string[]> {
  try {
    if ((await trackedText(session, top, file.path)) === undefined) addUntracked(session, top, file);
    return [];
  } catch (error) {
    return [`Not set up in ${top}: ${toGateError(error).message}`];
  }
}

/** A file that the user made stays in git's sight, as they may mean to commit it. Claude's is personal. */
function addUntracked({ repo }: Session, top: string, file: SettingsFile): void {
  const location = path.join(top, file.path);
  const isOursAlone = file.remove(readSettings(location), location) === '';
  if (isOursAlone || file.path === hookFiles.claude) excludeFromGit(repo.commonDir, file.path);
  add(top, file);
}

/** Returns whether the file changed. */
function add(top: string, file: SettingsFile): boolean {
  const { before, after } = withEntries(top, file);
  if (after !== before) writeSettings(top, file.path, after);
  return after !== before;
}
