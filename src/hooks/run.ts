import { type Session, withSession } from '../check/session.js';
import { type ExitCode, exitCodes } from '../errors.js';
import { writeError } from '../process.js';
import { isOff } from '../state/installation.js';
import type { HookOutcome } from './outcome.js';

/** Runs one of git's hooks in the repository at hand, unless the gate is off there. */
export function runGitHook(hook: (session: Session) => Promise<HookOutcome>): Promise<ExitCode> {
  return withSession({}, async (session) => {
    if (isOff(session.layout)) return exitCodes.done;
    session.git.warmUp();
    const { refused, message } = await hook(session);
    if (message) writeError(message);
    return refused ? exitCodes.unsatisfied : exitCodes.done;
  });
}
