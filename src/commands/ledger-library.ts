export { findLedger } from '../ledger/locate.js';
export type { LedgerResult } from '../ledger/open.js';
export { appendEntry, appendFindings, markDone, readLedger, recordDecision } from '../ledger/operations.js';
export type { Entry, Status } from '../ledger/read/entry.js';
export { type Severity, toSeverity } from '../ledger/read/entry.js';
export type { LegacyItem } from '../ledger/read/legacy.js';
export { type LedgerContent, parseLedger } from '../ledger/read/parse.js';
export {
  type Classification,
  classifyIds,
  listItems,
  openEntries,
  openEntriesConcerning,
} from '../ledger/select.js';
export { type AcceptedTriage, applyTriage, type TriageOutcome } from '../ledger/triage/apply.js';
export { describePlan } from '../ledger/triage/describe.js';
export type { TriageDecision, TriageOption, TriagePlan } from '../ledger/triage/plan.js';
export { type Ask, planTriage } from '../ledger/triage/request.js';
export { type PlanCheck, validatePlan } from '../ledger/triage/validate.js';
export type { Appended, Decision } from '../ledger/write/draft.js';
export type { WriteOptions } from '../ledger/write/edit.js';
export type { NewEntry } from '../ledger/write/validate.js';
export {
  addToLedger,
  type Closing,
  closeInLedger,
  type Deferral,
  decideInLedger,
  defer,
  type LedgerNote,
  listLedger,
  type TriageRequest,
  triageLedger,
} from './ledger.js';
