import { type Session, withSession } from '../check/session.js';
import { callersFolder } from '../git/caller.js';
import type { HookOutcome } from '../messages/refusal.js';
import { pass } from '../messages/refusal.js';
import { type ExitCode, exitCodes } from '../platform/errors.js';
import { writeError } from '../platform/process.js';
import { isOff } from '../state/installation.js';
import type { GitHook } from '../wiring/layout.js';
import { isJudgedByWiring } from '../wiring/live.js';

/** Runs one of git's hooks in the repository at hand, unless the gate is off there. */
export function runGitHook(hook: (session: Session) => Promise<HookOutcome>): Promise<ExitCode> {
  return withSession({ usersFolder: ({ top }) => callersFolder(top, process.env) }, async (session) => {
    if (isOff(session.layout)) return exitCodes.done;
    session.git.warmUp();
    const { refused, message } = await hook(session);
    if (message) writeError(message);
    return refused ? exitCodes.unsatisfied : exitCodes.done;
  });
}

/** For a hook manager's line. Where `init` has wired the gate in too, once is enough. */
export function runUnlessWired(
  name: GitHook,
  hook: (session: Session) => Promise<HookOutcome>,
): Promise<ExitCode> {
  return runGitHook(async (session) => ((await isJudgedByWiring(session.git, name)) ? pass : hook(session)));
}
