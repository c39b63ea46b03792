import { setTimeout as sleep } from 'node:timers/promises';

const atOnce = 3;
const startGap = 400;
const mostFailuresInARow = 3;

/**
 * Runs a few tasks at a time, and returns the errors of those that failed. Starts are spread out, since
 * a burst is what rate limits punish. A run of failures means that the rest would fail too.
 */
export async function runPaced(tasks: (() => Promise<void>)[], signal?: AbortSignal): Promise<unknown[]> {
  const running = new Set<Promise<void>>();
  const errors: unknown[] = [];
  let failuresInARow = 0;
  for (const task of tasks) {
    if (running.size === atOnce) await Promise.race(running);
    if (failuresInARow >= mostFailuresInARow || (signal?.aborted && errors.length > 0)) break;
    const run: Promise<void> = task()
      .then(
        () => {
          failuresInARow = 0;
        },
        (error: unknown) => {
          errors.push(error);
          failuresInARow += 1;
        },
      )
      .finally(() => running.delete(run));
    running.add(run);
    await Promise.race([run, sleep(startGap, undefined, { ref: false })]);
  }
  await Promise.all(running);
  return errors;
}
