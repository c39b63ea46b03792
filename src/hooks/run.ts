import { type Session, withSession } from '../check/session.js';
import { type ExitCode, exitCodes } from '../errors.js';
import { writeError } from '../process.js';
import { isJudgedByWiring } from '../setup/live-wiring.js';
import type { GitHook } from '../setup/wiring/layout.js';
import { isOff } from '../state/installation.js';
import { type HookOutcome, pass } from './outcome.js';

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

/** For a hook manager's line. Where `init` has wired the gate in too, once is enough. */
export function runUnlessWired(
  name: GitHook,
  hook: (session: Session) => Promise<HookOutcome>,
): Promise<ExitCode> {
  return runGitHook(async (session) => ((await isJudgedByWiring(session, name)) ? pass : hook(session)));
}
