import { type GateError, toGateError } from '../../platform/errors.js';

/** Why a reviewer gave no answer, where that decides what to try next. */
export type Cause = 'quota' | 'overload' | 'login' | 'outdated' | 'unreadable';

/** A call that gave no answer. */
export interface Failure extends GateError {
  why?: Cause;
  /** What the reviewer said all the same. It may hold a blocking finding. */
  said?: string;
}

// The first that matches counts: a spent quota comes with the same status as an overload.
const signs: [Cause, RegExp][] = [
  ['outdated', /unknown (option|argument)|unexpected argument/i],
  ['overload', /per[ -]?min/i],
  ['quota', /quota|usage limit|credit|billing|hit your [\w -]*limit|(hour|daily|weekly) limit/i],
  ['overload', /overloaded|too many requests|rate.?limit|\b(429|503|529)\b|capacity|high demand/i],
  [
    'login',
    /not (logged|signed) in|(log|sign) ?in again|\/login\b|\b401\b|unauthori[sz]ed|authenticat|auth method|api[ _-]?key|missing environment variable|IneligibleTier/i,
  ],
];

/** Vendors' CLIs give their reason as words alone. */
export function causeIn(reason: string): Cause | undefined {
  return signs.find(([, sign]) => sign.test(reason))?.[0];
}

export function toFailure(error: unknown, more: Pick<Failure, 'why' | 'said'> = {}): Failure {
  return Object.assign(toGateError(error), more);
}
