import { toGateError } from '../errors.js';
import { printableLines } from '../text/printable.js';

/** The cause, then the remedy, and never a stack trace. */
export function describeFailure(error: unknown): string {
  const { kind, message, remedy } = toGateError(error);
  const cause = `review-gate: ${kind === 'unavailable' ? 'unavailable: ' : ''}${message}`;
  return printableLines(remedy ? `${cause}\n${remedy}\n` : `${cause}\n`);
}
