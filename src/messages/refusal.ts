import type { Session } from '../check/session.js';
import { rulesByPathOf } from '../config/rules.js';
import { findingsOf, unsatisfied } from '../gate/decision.js';
import { printable } from '../platform/printable.js';
import { causeOf, describeNext, findingLine, listChanges, listCut, paragraphs } from './lists.js';
import { nextStep, type Situation } from './next-step.js';
import { changeReport, findingReport, recordWarnings } from './status-report.js';

const mostListed = 10;

export interface Refusal extends Situation {
  /** What is refused, such as "commit" or "push of main". */
  action: string;
  /** Anything else that explains it. */
  notes?: string[];
  /** How to go on once the next step is taken. */
  afterwards?: string;
}

/** What is wrong, which files, and then one command. */
export function describeRefusal(session: Session, refusal: Refusal): string {
  const { action, config, notes = [] } = refusal;
  const open = unsatisfied(refusal.items);
  const changes = open.map(changeReport);
  const blocking = findingsOf(open)
    .map((finding) => findingReport(finding, rulesByPathOf(config)))
    .filter((finding) => finding.blocking);
  const outcome = config.mode === 'advise' ? 'would be refused, but the mode is "advise"' : 'refused';
  const next = nextStep(session, refusal);
  return paragraphs(
    `review-gate: ${printable(action)} ${outcome}: ${causeOf(changes)}.`,
    listChanges(changes, mostListed),
    blocking.length > 0 && listCut(blocking, mostListed, (finding) => findingLine(finding)),
    ...[...recordWarnings(session).map(printable), ...notes],
    next && describeNext(next.advice, next.command),
    refusal.afterwards,
  );
}

import type { Config } from '../config/schema.js';

/** A hook's answer. In advise mode there is a message and no refusal. */
export interface HookOutcome {
  refused: boolean;
  message?: string;
  /** The arguments of a `review` that may turn the refusal of a commit into a pass. */
  review?: string[];
}

export const pass: HookOutcome = { refused: false };

export function refuse({ mode }: Config, message: string): HookOutcome {
  return { refused: mode === 'block', message };
}
