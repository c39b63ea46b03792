import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import type { Session } from '../check/session.js';
import { withSession } from '../check/session.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf, needsReviewer } from '../gate/decision.js';
import { callersFolder } from '../git/caller.js';
import type { HookOutcome } from '../messages/refusal.js';
import { pass } from '../messages/refusal.js';
import type { ExitCode } from '../platform/errors.js';
import { exitCodes } from '../platform/errors.js';
import { writeError } from '../platform/process.js';
import { isOff, reviewsOnCommit } from '../state/installation.js';
import type { GitHook } from '../wiring/layout.js';
import { isJudgedByWiring } from '../wiring/live.js';

type Hook = (session: Session) => Promise<HookOutcome>;

/** Runs one of git's hooks in the repository at hand, unless the gate is off there. */
export async function runGitHook(hook: Hook): Promise<ExitCode> {
  const first = await inSession(hook);
  const { refused, message } = first.review ? await afterReview(first.review, hook) : first;
  if (message) writeError(message);
  return refused ? exitCodes.unsatisfied : exitCodes.done;
}

/** For a hook manager's line. Where `init` has wired the gate in too, once is enough. */
export function runUnlessWired(name: GitHook, hook: Hook): Promise<ExitCode> {
  return runGitHook(async (session) => ((await isJudgedByWiring(session.git, name)) ? pass : hook(session)));
}

/** A refusal of these files, with the review that the clone may have been told to ask for first. */
export function withReview(
  { layout }: Session,
  outcome: HookOutcome,
  files: FileStatus[],
  review: string[],
): HookOutcome {
  const isWorthIt = outcome.refused && (files.some(needsReviewer) || findingsOf(files).length > 0);
  return isWorthIt && reviewsOnCommit(layout) ? { ...outcome, review } : outcome;
}

function inSession(hook: Hook): Promise<HookOutcome> {
  return withSession({ usersFolder: ({ top }) => callersFolder(top, process.env) }, async (session) => {
    if (isOff(session.layout)) return pass;
    session.git.warmUp();
    return hook(session);
  });
}

/** The review inherits the index that git has made for this commit. Its outcome counts only through the records. */
async function afterReview(args: string[], hook: Hook): Promise<HookOutcome> {
  const cli = path.join(import.meta.dirname, 'cli.cjs');
  const child = spawn(process.execPath, [cli, 'review', '--no-format', '--offline', ...args], {
    stdio: ['ignore', 2, 2],
  });
  await once(child, 'exit');
  return inSession(hook);
}
