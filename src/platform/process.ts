import fs from 'node:fs';
import { describeFailure, type ExitCode, errorCode, exitCodes, toGateError } from './errors.js';

/** Runs a program's work and turns its outcome into the exit code. */
export function runMain(work: () => Promise<ExitCode>): void {
  // Should the event loop run dry with the work unfinished, that is not a pass.
  process.exitCode = exitCodes.unavailable;
  work().then(
    (code) => {
      process.exitCode = code;
    },
    (error: unknown) => {
      writeError(describeFailure(error));
      process.exitCode = exitCodes[toGateError(error).kind];
    },
  );
}

/** For work that leaves nothing worth waiting for. Winding down would take another millisecond. */
export function exitAtOnce(code: ExitCode): never {
  process.exit(code);
}

export function writeResult(text: string): void {
  write(1, text);
}

export function writeError(text: string): void {
  write(2, text);
}

/** Straight to the descriptor: `process.stdout` takes milliseconds to set up, and is lost in Codex's sandbox. */
function write(descriptor: number, text: string): void {
  let rest = Buffer.from(text);
  while (rest.length > 0) {
    try {
      rest = rest.subarray(fs.writeSync(descriptor, rest));
    } catch (error) {
      // The reader has gone, as `head` does.
      if (errorCode(error) === 'EPIPE') return;
      if (errorCode(error) !== 'EAGAIN') throw error;
    }
  }
}
