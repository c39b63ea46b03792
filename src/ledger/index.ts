export { openEntriesConcerning } from './concerning.js';
export { findLedger } from './find.js';
export type { LedgerResult } from './open.js';
export { appendEntry, appendFindings, markDone, readLedger, recordDecision } from './operations.js';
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
} from './project.js';
export type { Entry, Status } from './read/entry.js';
export type { LegacyItem } from './read/legacy.js';
export { type LedgerContent, parseLedger } from './read/parse.js';
export { type Classification, classifyIds, listItems, openEntries } from './select.js';
export { type Severity, toSeverity } from './severity.js';
export { type AcceptedTriage, applyTriage, type TriageOutcome } from './triage/apply.js';
export { describePlan } from './triage/describe.js';
export type { TriageDecision, TriageOption, TriagePlan } from './triage/plan.js';
export { type Ask, planTriage } from './triage/request.js';
export { type PlanCheck, validatePlan } from './triage/validate.js';
export type { Appended, Decision } from './write/draft.js';
export type { WriteOptions } from './write/edit.js';
export type { NewEntry } from './write/validate.js';
