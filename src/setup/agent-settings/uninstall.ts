import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { stopExcludingFromGit } from '../../git/exclude.js';
import { toGateError } from '../../platform/errors.js';
import { agentSetups } from './agents.js';
import { chosenFolder } from './chosen.js';
import { geminiHome, releaseHomeEntry } from './gemini-home.js';
import { readSettings, type SettingsFile, writeSettings } from './settings-file.js';
import { otherWorktrees, trackedText } from './worktrees.js';

/** Takes our entries out of every agent's settings, in each worktree. Returns the lines to print. */
export async function uninstallAgents(session: Session): Promise<string[]> {
  const { repo, layout } = session;
  const tops = [repo.top, ...(await otherWorktrees(session))];
  const lines: string[] = [];
  for (const [name, { title, files }] of Object.entries(agentSetups)) {
    const home = name === 'gemini' && releaseHomeEntry(session) ? [geminiHome(session.env)] : [];
    for (const file of files) {
      const outcomes = await Promise.all(
        [...new Set([...tops, ...home])].map((top) => remove(session, top, file).catch(describeFault)),
      );
      lines.push(...new Set(outcomes.flatMap((outcome) => (outcome ? [`${title}: ${outcome}`] : []))));
      // What is left of a file that git did not see must not turn up as a change.
      const isGone = tops.every((top) => !fs.existsSync(path.join(top, file.path)));
      if (isGone) stopExcludingFromGit(repo.commonDir, file.path);
    }
  }
  fs.rmSync(chosenFolder(layout), { recursive: true, force: true });
  return lines;
}

async function remove(session: Session, top: string, file: SettingsFile): Promise<string | undefined> {
  const location = path.join(top, file.path);
  const before = readSettings(location);
  const after = file.remove(before, location);
  if (after === before) return undefined;

  const shown = top === geminiHome(session.env) ? location : file.path;
  const tracked = await trackedText(session, top, file.path);
  if (tracked !== undefined && file.remove(tracked, location) !== tracked) {
    return `left in ${shown}, which others share through git. It does nothing without the gate.`;
  }
  const isLink = fs.lstatSync(location).isSymbolicLink();
  if (after === '' && (isLink || tracked !== undefined)) {
    fs.writeFileSync(location, (!isLink && tracked) || (file.path.endsWith('.json') ? '{}\n' : ''), 'latin1');
  } else {
    writeSettings(top, file.path, after);
  }
  return `removed from ${shown}.`;
}

function describeFault(error: unknown): string {
  return `${toGateError(error).message} It was left as it is.`;
}
