import type { Session } from '../../check/session.js';
import { absent } from '../../gate/change.js';
import { workToApprove } from '../to-approve.js';
import type { Drafted } from './entries.js';
import { reviewedRoutes, toEntry } from './reviewed-route.js';

/** What the signer has read of the changes that rules want approved, each as a whole, whatever else covers it. */
export async function approvalEntries(session: Session, tip: string, trunk?: string): Promise<Drafted> {
  const drafted: Drafted = { entries: [], subjects: [] };
  const work = trunk === undefined ? undefined : await workToApprove(session, trunk, tip);
  if (!work) return drafted;
  for (const change of work.changes) {
    const [{ route } = {}] = await reviewedRoutes(session, work.base, change);
    if (!route) continue;
    const origin = change.before === absent ? route[0]?.renamedFrom : undefined;
    drafted.entries.push({ ...toEntry(change, route), renamedFrom: origin });
    drafted.subjects.push(change);
  }
  return drafted;
}
