import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { isAtLeast, supportedGitVersion } from '../../git/version.js';
import { digest } from '../../platform/digest.js';
import { homeFolder } from '../../platform/programs/environment.js';
import { listIfPresent, writeAtomic } from '../../state/files.js';
import { configHooksSince } from '../../wiring/hook-settings.js';
import { chosenFolder } from './chosen.js';

// Gemini loads no project's settings in a subdirectory or a new worktree, and its shell turns off the
// hooks of an older git. Only an entry in the user's own settings then stands before a commit and a push.

/** The folder under which Gemini keeps the user's settings. */
export function geminiHome(env: NodeJS.ProcessEnv): string {
  return path.resolve(env.GEMINI_CLI_HOME || homeFolder(env));
}

export async function needsHomeEntry({ git }: Session): Promise<boolean> {
  return !isAtLeast(await supportedGitVersion(git.place), configHooksSince);
}

/** All clones share that one entry, so each leaves word that it counts on it. */
export function claimHomeEntry(session: Session): void {
  writeAtomic(claimFile(session), chosenFolder(session.layout));
}

/** Returns whether this was the last clone that counted on the entry. */
export function releaseHomeEntry(session: Session): boolean {
  const own = claimFile(session);
  if (!fs.existsSync(own)) return false;
  fs.rmSync(own);
  const folder = path.dirname(own);
  const others = listIfPresent(folder).map((name) => fs.readFileSync(path.join(folder, name), 'utf8'));
  if (others.some(fs.existsSync)) return false;
  fs.rmSync(folder, { recursive: true });
  return true;
}

function claimFile({ env, layout }: Session): string {
  return path.join(geminiHome(env), '.gemini/review-gate-clones', digest(layout.root, 16));
}
