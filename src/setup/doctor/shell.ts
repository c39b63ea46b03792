import { isDeepStrictEqual } from 'node:util';
import { type Place, type Session, withSession } from '../../check/session.js';
import { deadHooks } from '../../wiring/live.js';

/** Says so if hooks that are live in the clone do not run in the shell that called us. */
export async function shellNotes(place: Place, session: Session): Promise<string[]> {
  if (isDeepStrictEqual({ ...(place.env ?? process.env) }, session.env)) return [];
  const [inClone, inShell] = await Promise.all([
    deadHooks(session.git),
    withSession(place, ({ git }) => deadHooks(git)),
  ]);
  return inShell.length > inClone.length
    ? ["This shell overrides core.hooksPath, so git runs no hooks in it. Only an agent's hook gates it."]
    : [];
}
