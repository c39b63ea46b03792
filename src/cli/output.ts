import fs from 'node:fs';
import { styleText } from 'node:util';
import { type Paint, plain } from '../messages/lists.js';
import { describeStatus } from '../messages/status.js';
import type { StatusReport } from '../messages/status-report.js';
import { type ExitCode, exitCodes, toGateError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';
import { writeError, writeResult } from '../platform/process.js';
import type { JsonFlag } from './options.js';

/** Colours for a terminal that wants them. Asking the descriptor first spares a pipe the set-up of `process.stdout`. */
export const paint: Paint = fs.fstatSync(1).isCharacterDevice() ? styleText : plain;

export function printJson(value: unknown): void {
  // JSON leaves these control and direction characters as they are, and a terminal would act on them.
  writeResult(`${JSON.stringify(value, null, 2).replace(/[\u007f-\uffff]+/g, printable)}\n`);
}

export function warn(warnings: string[]): void {
  for (const warning of warnings) writeError(`review-gate: ${printable(warning)}\n`);
}

/** Prints a verdict and exits by it. With `--json`, a verdict that cannot be reached is JSON too. */
export async function printStatus(verdict: Promise<StatusReport>, { json }: JsonFlag): Promise<ExitCode> {
  const report = await verdict.catch((error: unknown) => {
    const { kind, message, remedy } = toGateError(error);
    if (json && kind === 'unavailable') {
      printJson({
        state: 'unavailable',
        fingerprint: 'unavailable',
        changes: [],
        next: null,
        error: message,
        remedy,
      });
    }
    throw error;
  });
  warn(report.warnings);
  if (json) printJson(report);
  else writeResult(describeStatus(report, paint));
  return report.state === 'satisfied' ? exitCodes.done : exitCodes.unsatisfied;
}
