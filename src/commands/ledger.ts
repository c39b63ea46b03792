import { type Place, withSession } from '../check/session.js';
import type { Finding } from '../gate/finding.js';
import { type LedgerResult, openLedger, openLedgerToFile } from '../ledger/open.js';
import { appendEntry, appendFindings, markDone, readLedger, recordDecision } from '../ledger/operations.js';
import { type Entry, toSeverity } from '../ledger/read/entry.js';
import type { LegacyItem } from '../ledger/read/legacy.js';
import { classifyIds, listItems } from '../ledger/select.js';
import { isBlank, trim } from '../ledger/text.js';
import { applyTriage, type TriageOutcome } from '../ledger/triage/apply.js';
import type { TriagePlan } from '../ledger/triage/plan.js';
import { quoteLocations } from '../ledger/triage/quote.js';
import { type Ask, planTriage } from '../ledger/triage/request.js';
import type { Appended, Decision } from '../ledger/write/draft.js';
import { displayPath, type StatusReport } from '../messages/status-report.js';
import { digest } from '../platform/digest.js';
import { usageError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';
import { parseAnswerJson } from '../review/answer.js';
import { askInTurn } from '../review/ask.js';
import { withLineup } from '../review/lineup.js';
import { aboutMasks, hasMasks, maskerOf } from '../review/secrets/index.js';
import { closeFinding, type FindingRequest } from './findings.js';

/** The entries and legacy items; without `all`, those that are not done. Their texts are raw. */
export function listLedger({
  all,
  ...place
}: Place & { all?: boolean } = {}): Promise<LedgerResult & { items: (Entry | LegacyItem)[] }> {
  return withSession(place, async (session) => {
    const { target, result } = await openLedger(session);
    const content = readLedger(target);
    return { ...result, warnings: content.warnings, items: listItems(content, { all }) };
  });
}

export interface LedgerNote {
  title: string;
  reason: string;
  location?: string;
  /** `critical`, `high`, `medium`, `low` or one of their aliases. */
  severity?: string;
}

/** Adds an open entry, unless an open one was added in the very same words. */
export function addToLedger(request: LedgerNote & Place): Promise<LedgerResult & Appended> {
  const { title, reason, location, severity = '' } = request;
  const origin = `manual note ${digest(JSON.stringify([title, reason, location, severity]), 12)}`;
  const entry = { title, reason, location, origin, sourceSpec: 'n/a' };
  return withSession(request, async (session) => {
    const { target, options, result } = await openLedgerToFile(session);
    const level = toSeverity(trim(severity)) ?? severity;
    return { ...(await appendEntry(target, { ...entry, severity: level }, options)), ...result };
  });
}

export interface Closing extends LedgerResult {
  closed: string[];
  /** The ids that were skipped, by cause. */
  alreadyDone: string[];
  malformed: string[];
  unknown: string[];
}

/** Marks those of the entries that are open as done. */
export function closeInLedger(request: Place & { ids: string[]; note: string }): Promise<Closing> {
  return withSession(request, async (session) => {
    const { target, options, result } = await openLedger(session);
    const ids = request.ids.map(toEntryId);
    const closed = await markDone(target, { ids, note: request.note }, options);
    const changed = new Set(closed);
    const skipped = ids.filter((id) => !changed.has(id));
    const { done, malformed, unknown } = classifyIds(readLedger(target), skipped);
    return { closed, alreadyDone: done, malformed, unknown, ...result };
  });
}

/** Notes a dated decision on an entry, and leaves its status alone. */
export function decideInLedger(
  request: Place & Decision & { id: string },
): Promise<LedgerResult & { id: string }> {
  return withSession(request, async (session) => {
    const { label, detail } = request;
    if (isBlank(label)) {
      throw usageError('The decision has no label.', 'Give a word or two, such as "Accept".');
    }
    const { target, options, result } = await openLedger(session);
    const id = toEntryId(request.id);
    if (await recordDecision(target, { id, label, detail }, options)) return { id, ...result };
    throw usageError(printable(`${result.file} has no entry ${id}.`), 'Take an id from `ledger list --all`.');
  });
}

export interface TriageRequest extends Place {
  /** Make the plan, and change nothing. */
  dryRun?: boolean;
  signal?: AbortSignal;
  /** Is told the reviewer's name before each call to it. */
  onAsk?: (reviewer: string) => void;
  /** Is shown the plan before it is applied, and gives a person's answers: option keys, by entry id. */
  consider?: (plan: TriagePlan) => Promise<Record<string, string>>;
}

/** Has the configured reviewer sort the open entries, and applies its plan. With none open, `plan` is null. */
export function triageLedger(
  request: TriageRequest = {},
): Promise<LedgerResult & TriageOutcome & { plan: TriagePlan | null }> {
  return withSession(request, async (session) => {
    const { target, options, config, result } = await openLedger(session);
    const { signal } = request;
    const masker = await maskerOf(session.git);
    const ask: Ask = (text, schema) =>
      withLineup(session, { config }, async (lineup) => {
        const masked = masker.prose(text);
        const prompt = hasMasks(masked) ? `${aboutMasks}\n\n${masked}` : masked;
        const { result: reply } = await askInTurn(lineup, { env: session.env, signal }, (reviewer) => {
          request.onAsk?.(reviewer.name);
          return reviewer.ask({ prompt, schema, cwd: lineup.cwd, signal });
        });
        return unwrap(reply.text);
      });
    const plan = await planTriage(target, ask, (entries) =>
      quoteLocations(session, entries, (file, text) => masker.file(file, text)),
    );
    if (!plan || request.dryRun) return { plan: plan ?? null, closed: [], decided: [], ...result };
    const answers = await request.consider?.(plan);
    return { plan, ...(await applyTriage(target, { plan, answers }, options)), ...result };
  });
}

export interface Deferral extends LedgerResult {
  finding: string;
  /** The ledger entry that now holds it. */
  entry: string;
  status: StatusReport;
}

/** Files a finding in the ledger, and only then closes it for the gate. A blocking one needs a person. */
export async function defer(request: FindingRequest & Place): Promise<Deferral> {
  let filed!: Omit<Deferral, 'status'>;
  const status = await closeFinding('defer', request, async (session, finding) => {
    const { target, options, result } = await openLedgerToFile(session);
    // With the finding as its source, trying again after a failure files nothing twice.
    const batch = { findings: [toDeferred(finding, request.reason)], sourceSpec: finding.id };
    const [entry] = await appendFindings(target, batch, options);
    filed = { finding: finding.id, entry: (entry as Appended).id, ...result };
  });
  return { ...filed, status };
}

function toDeferred({ title, detail, path, line, severity }: Finding, reason: string): object {
  return {
    summary: title,
    evidence: isBlank(detail) ? reason : `${reason} — The reviewer said: ${detail}`,
    location: path && `${displayPath(path)}${line ? `:${line}` : ''}`,
    severity,
  };
}

/** `DW-3`, `dw-3` and `3` all name one entry. */
function toEntryId(typed: string): string {
  return typed.trim().replace(/^(?:dw-)?(?=\d+$)/i, 'DW-');
}

/** What is not JSON goes on as it is, so that the reviewer hears of it and has its second try. */
function unwrap(text: string): string {
  try {
    return JSON.stringify(parseAnswerJson(text));
  } catch {
    return text;
  }
}
