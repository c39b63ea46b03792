import path from 'node:path';
import type { Assessment } from '../check/assess.js';
import type { Session } from '../check/session.js';
import { commandOf } from '../config/reviewers.js';
import { describeNext } from '../messages/lists.js';
import { commandFor } from '../messages/next-step.js';
import { GateError, toGateError } from '../platform/errors.js';
import { relativeWithSlashes } from '../platform/paths.js';
import { printable } from '../platform/printable.js';
import { readNamedReviewers } from '../state/named-reviewers.js';
import { withCheckout } from './approved/checkout.js';
import { type ProgramSource, unapprovedFiles } from './approved/source.js';
import { noReviewer, type PlacedLineup } from './ask.js';
import { lineUp } from './reviewers/index.js';

const mostNamed = 10;

/**
 * Gives `work` the reviewers to ask, and the folder for their commands. That is the worktree, unless a change
 * could then review itself: in that case, it is a checkout of what has been approved.
 */
export async function withLineup<Result>(
  session: Session,
  { config, tree, assessment }: ProgramSource & { assessment?: Assessment },
  work: (lineup: PlacedLineup) => Promise<Result>,
): Promise<Result> {
  const worktree = session.repo.top;
  const lineup = lineUp(config, session.env, readNamedReviewers(session.layout));
  if (lineup.settings.length === 0) throw noReviewer();
  const workIn = (cwd: string): Promise<Result> => work({ ...lineup, cwd, worktree });
  const commands = lineup.settings.map(commandOf).filter((command) => command.length > 0);
  if (commands.length === 0) return workIn(worktree);
  if (tree) return withCheckout(session, tree, workIn);
  const unapproved = await unapprovedFiles(session, commands, assessment);
  if (!unapproved) return workIn(worktree);
  return withCheckout(session, unapproved.tree, workIn).catch((error: unknown) => {
    throw withWayOut(session, toGateError(error), unapproved.files.slice(0, mostNamed));
  });
}

/** The change may be what mends the reviewer, or what adds it. */
function withWayOut(session: Session, { kind, message, remedy }: GateError, files: string[]): GateError {
  const paths = files.map((file) => relativeWithSlashes(session.cwd, path.join(session.repo.top, file)));
  const offer = describeNext(
    `It ran without the changes to ${printable(files.join(', '))}. If it needs them, a person approves them first`,
    commandFor(session, 'approve', { scope: { kind: 'worktree' }, paths }),
  );
  return new GateError(kind, message, [remedy, offer.trimEnd()].filter(Boolean).join('\n'));
}
