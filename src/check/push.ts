import { type Assessment, assess } from './assess.js';
import type { Session } from './session.js';

/** What stops a push of this commit, if anything does: the debt that is left at its tip. */
export async function debtAt(session: Session, commit: string): Promise<Assessment | undefined> {
  if ((await session.history.baseOf([commit])).debt.size === 0) return undefined;
  // The same look that `review --commit` takes, so that one always settles what the other refuses.
  const assessment = await assess(session, { scope: { kind: 'commit', revision: commit } });
  return assessment.state === 'satisfied' ? undefined : assessment;
}
