import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { npxCommand, ownCommand } from '../../messages/own-command.js';
import { hookSettings } from '../../wiring/live.js';
import { lacksLefthookJob } from '../wiring/lefthook.js';
import { findOlderGit } from '../wiring/older-git.js';
import { isPinned } from '../wiring/pin.js';
import { plainHooksFit, usesPreCommit } from '../wiring/plain-hooks.js';
import { hasFileHooks } from '../wiring/wire.js';
import { type Check, failed } from './check.js';

// A script, because lefthook skips a command when the checked-out branch has nothing to push.
const lefthookScript = '.lefthook/pre-push/review-gate';

/** A failure, if another git on PATH would commit unchecked. */
export async function checkOlderGit(session: Session): Promise<Check[]> {
  const older = hasFileHooks(session.repo.commonDir) ? undefined : await findOlderGit(session);
  if (!older) return [];
  return [failed('older git', `${older} runs none of the gate's hooks`, `${ownCommand(session)} init`)];
}

/** What the users of two hook managers need to know under the pin. */
export async function neighbourNotes(session: Session): Promise<string[]> {
  const { commonDir, top } = session.repo;
  if (!isPinned(commonDir)) return [];
  const { hasConfigHooks, theirHooksPath } = await hookSettings(session.git);
  const notes = [];
  if (usesPreCommit(top) && theirHooksPath === undefined) {
    const fix = plainHooksFit(commonDir)
      ? `First run: ${ownCommand(session)} init`
      : 'Run it as: GIT_CONFIG=/dev/null pre-commit install';
    notes.push(`\`pre-commit install\` refuses to work with this wiring. ${fix}`);
  }
  if (lacksLefthookJob(top) && !hasConfigHooks && !fs.existsSync(path.join(top, lefthookScript))) {
    notes.push(
      `lefthook's local config has no room for the gate's job, so \`lefthook install\` leaves pushes ungated until the next commit, fetch or checkout. To prevent that, put \`${npxCommand} hook pre-push "$@"\` in ${lefthookScript}, and give lefthook's pre-push this job: {script: review-gate, runner: sh, use_stdin: true}`,
    );
  }
  return notes;
}
