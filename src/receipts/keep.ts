import type { Session } from '../check/session.js';
import { afterOf, type FileVersion, keyOf } from '../gate/change.js';
import { targetOf } from '../gate/evidence.js';
import type { Finding } from '../gate/finding.js';
import type { RecordedFinding, Step } from '../gate/record.js';
import { excerptOf } from '../review/raise.js';
import type { Records } from '../state/records.js';
import { isCovered, type StatedFinding } from './format/receipt.js';
import { stepsOf, toRecorded, toRecords, untoldDetail } from './records.js';
import type { Accepted } from './verify/collection.js';
import { undelivered } from './verify/fetcher.js';
import type { Judgement } from './verify/judge-range.js';

/**
 * Keeps the receipts that a judgement accepted as local records, and drops those that it turned away,
 * whose key may have been revoked since. Their findings count here as any others. Their steps cover
 * nothing unless a session asks for that, so they are never built on, or signed again.
 */
export async function keepReceipts(session: Session, judgement: Judgement): Promise<void> {
  const { records } = session;
  const { accepted, rejected, replays } = judgement;
  for (const { name, fault } of rejected) {
    // A fork may hold something else under the name of a valid receipt.
    if (fault === undelivered || accepted.some((one) => one.name === name)) continue;
    for (const { id } of records.fromReceipt(name)) records.remove(id);
  }
  for (const one of accepted.toReversed()) {
    if (!records.fromReceipt(one.name).some(({ kind }) => kind === 'derivation'))
      await keep(session, one, judgement);
  }
  const steps = replays.filter((step) => !isKept(records, step));
  if (steps.length > 0) records.add({ kind: 'derivation', steps });
}

async function keep(session: Session, one: Accepted, judgement: Judgement): Promise<void> {
  const { records } = session;
  const { name: ref, signer, receipt } = one;
  const entries = one.isBot ? one.entries : receipt.changes.filter(isCovered);
  const findings = [];
  for (const stated of one.findings) {
    findings.push({ stated, recorded: await toLocalFinding(session, stated, signer, judgement) });
  }
  // What this clone reviewed itself is in its history already.
  const others = entries.filter(
    (entry) =>
      !records
        .aboutVersion(afterOf(entry))
        .some((own) => own.kind === 'review' && !own.receipt && entry.reviewers.includes(own.reviewer)),
  );
  const isOpen = one.findings.some(({ holds }) => holds.length > 0);
  const askedAbout = isOpen ? versionsUpTo(one, judgement.accepted) : undefined;
  for (const record of toRecords(one, { entries: others, findings, askedAbout })) records.add(record);
  // The last to be written, since it says that the receipt has been kept.
  records.add({
    kind: 'derivation',
    steps: stepsOf(one, entries),
    receipt: { ref, signer, time: receipt.time },
  });
}

/** With the text that this clone has already, or else with where the finding stood. */
async function toLocalFinding(
  { git, records }: Session,
  stated: StatedFinding,
  signer: string,
  { net }: Judgement,
): Promise<RecordedFinding> {
  const finding = toRecorded(stated, signer);
  const known = records
    .aboutFinding(stated.id)
    .flatMap((record) => (record.kind === 'review' ? record.findings : []))
    .findLast(({ id }) => id === stated.id);
  const place = finding.holds.find(({ path }) => path === finding.path);
  const excerpt = place && finding.line ? await excerptOf(git, place, finding.line) : known?.excerpt;
  if (stated.title !== undefined) return { ...finding, excerpt };
  const { title, detail }: Finding = known ?? finding;
  const isUntold = detail === untoldDetail;
  const holds = finding.holds.map((hold) => ({
    ...hold,
    untoldFrom: isUntold ? net.find(({ path }) => path === hold.path)?.before : undefined,
  }));
  return { ...finding, title, detail, excerpt, holds };
}

/** The work as it stood when a receipt was signed. To review that again in another clone changes nothing. */
function versionsUpTo({ receipt: { time } }: Accepted, accepted: Accepted[]): FileVersion[] {
  const files = accepted
    .filter(({ receipt }) => receipt.time <= time)
    .flatMap(({ receipt }) => [
      ...receipt.changes.map(afterOf),
      ...receipt.findings.flatMap(({ holds }) => holds.map(({ path, version }) => ({ path, version }))),
    ]);
  return [...new Map(files.map((file) => [keyOf(file), file])).values()];
}

function isKept(records: Records, step: Step): boolean {
  return records
    .aboutVersion(targetOf(step))
    .flatMap((record) => (record.kind === 'derivation' ? record.steps : []))
    .some(({ path, from, to }) => path === step.path && from === step.from && to === step.to);
}
