import { printableLines } from './printable.js';

export const exitCodes = { done: 0, unsatisfied: 1, usage: 2, unavailable: 3 } as const;

export type ExitCode = (typeof exitCodes)[keyof typeof exitCodes];

/** A failure that is told to the user: what went wrong, then what to do about it. */
export class GateError extends Error {
  override readonly name = 'GateError';

  constructor(
    readonly kind: 'usage' | 'unavailable',
    message: string,
    readonly remedy?: string,
  ) {
    super(message);
  }
}

/** Wrong usage or configuration. */
export function usageError(message: string, remedy?: string): GateError {
  return new GateError('usage', message, remedy);
}

/** Git, the state or the reviewer failed. */
export function unavailableError(message: string, remedy?: string): GateError {
  return new GateError('unavailable', message, remedy);
}

/** Whatever was not foreseen counts as `unavailable`, so that it can never pass. */
export function toGateError(error: unknown): GateError {
  // Each bundle has its own copy of the class, which rules out `instanceof`.
  if (error instanceof Error && error.name === 'GateError') return error as GateError;
  return unavailableError(error instanceof Error ? error.message : String(error));
}

/** The code of a failed system call, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The cause, then the remedy, and never a stack trace. */
export function describeFailure(error: unknown): string {
  const { kind, message, remedy } = toGateError(error);
  const cause = `review-gate: ${kind === 'unavailable' ? 'unavailable: ' : ''}${message}`;
  return printableLines(remedy ? `${cause}\n${remedy}\n` : `${cause}\n`);
}

/** For work that is optional, such as writing a cache: the state is read-only in some sandboxes. */
export function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
