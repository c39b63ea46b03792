import { afterOf, beforeOf } from '../../gate/change.js';
import type { Call } from '../../gate/summary.js';
import { callOf } from '../../review/activity.js';
import { lineageOf } from '../../state/lineage.js';
import type { Records } from '../../state/records.js';
import type { StatedFinding } from '../format/receipt.js';
import type { Subject } from './findings.js';
import { shortName } from './reviewed-route.js';

/** This clone's calls that led to some pushed changes, for `log --summary`. They name only the stated findings. */
export function stateCalls(records: Records, subjects: Subject[], findings: StatedFinding[]): Call[] {
  const stated = new Set(findings.map(({ id }) => id));
  const behind = subjects.flatMap(
    (change) => lineageOf(records, [afterOf(change), ...(change.sources ?? [])], [beforeOf(change)]).records,
  );
  return [...new Set([...behind, ...[...stated].flatMap((id) => records.aboutFinding(id))])]
    .flatMap((record) => (record.kind === 'review' && !record.receipt ? callOf(records, record) : []))
    .map(({ reviewer, raised, ...call }) => ({
      ...call,
      reviewer: shortName(reviewer),
      raised: raised?.filter((id) => stated.has(id)),
    }));
}
