import { isatty } from 'node:tty';
import { printable } from '../platform/printable.js';
import { writeError } from '../platform/process.js';
import { count } from '../platform/words.js';
import type { Progress } from '../review/consult.js';

const veryLarge = 400_000;
const bytesPerToken = 4;
// Agents' shells kill a command that has long been silent.
const heartbeat = 20_000;
const frames = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

/** Shows how a review is getting on: one live line on a terminal, and plain lines elsewhere. */
export async function withProgress<Result>(
  work: (onProgress: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  const isLive = isatty(2) && process.env.TERM !== 'dumb';
  const started = Date.now();
  let latest: Progress | undefined;
  // clack's spinner would take over Ctrl-C and exit with 0, which here means "satisfied".
  const redraw = (): void => {
    const elapsed = Date.now() - started;
    const frame = frames[Math.floor(elapsed / 100) % frames.length];
    const line = latest && `${tally(latest)}, ${Math.floor(elapsed / 1000)} s`;
    if (line)
      writeError(
        isLive ? `\r\x1b[K${frame} ${line}` : `${line}. If this is cut off, run it again: no call is lost.\n`,
      );
  };
  const timer = setInterval(redraw, isLive ? 100 : heartbeat);
  const clear = (): void => {
    if (isLive && latest) writeError('\r\x1b[K');
  };
  // Ctrl-C exits from under us.
  process.once('exit', clear);
  try {
    return await work((progress) => {
      if (progress.done === 0) writeError(`${announcement(progress)}\n`);
      else if (!isLive && progress.calls > 1) writeError(`${tally(progress)}\n`);
      latest = progress;
    });
  } finally {
    clearInterval(timer);
    process.off('exit', clear);
    clear();
  }
}

function announcement({ reviewer, files, bytes, calls, begun }: Progress): string {
  const pickingUp = begun > 0 ? ` Picking up ${count(begun, 'call')} from an earlier run.` : '';
  const asking = `Asking ${printable(reviewer)} to review ${count(files, 'file')}${calls > 1 ? `, in ${calls} batches` : ''}.${pickingUp}`;
  if (bytes < veryLarge) return asking;
  const thousandsOfTokens = Math.round(bytes / bytesPerToken / 1000);
  return `This is a very large review: ${(bytes / 1e6).toFixed(1)} MB, about ${thousandsOfTokens} thousand tokens. Name paths to review less.\n${asking}`;
}

function tally({ done, calls }: Progress): string {
  return `${done} of ${count(calls, 'batch', 'batches')} done`;
}
