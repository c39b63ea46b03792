import { spawnSync } from 'node:child_process';
import type { ScratchRepository } from '../scratch-repository.js';

export interface Result {
  name: string;
  /** What was measured, over what the target allows or over its baseline. */
  ratio: number;
  /** The highest ratio that meets the target, if there is one. */
  limit?: number;
  detail?: string;
}

export interface Subject {
  argv: string[];
  input?: string;
  /** The exit code that shows that it did the work that we mean to time. */
  exit?: number;
  /** Untimed. */
  before?: () => void;
  after?: () => void;
}

/** Something to time that is no process of its own. */
export type Timed = Subject | (() => Promise<unknown>);

/**
 * The median milliseconds of each subject. They take turns, so that a busy moment hits all alike, and
 * the cost of starting a process from here is taken off.
 */
export async function timeInTurns<Name extends string>(
  repository: ScratchRepository,
  subjects: Record<Name, Timed>,
  runs: number,
): Promise<Record<Name, number>> {
  const entries: [string, Timed][] = [['overhead', { argv: ['true'] }], ...Object.entries<Timed>(subjects)];
  const times = entries.map((): number[] => []);
  // The first turn warms the caches.
  for (let run = -1; run < runs; run += 1) {
    for (const [index, [, subject]] of entries.entries()) {
      const time = await timeOnce(repository, subject);
      if (run >= 0) times[index]?.push(time);
    }
  }
  const medians = times.map((all) => all.sort((a, b) => a - b)[Math.floor(all.length / 2)] as number);
  const net = entries.map(([name, subject], index) => [
    name,
    (medians[index] as number) - ('argv' in subject ? (medians[0] as number) : 0),
  ]);
  return Object.fromEntries(net.slice(1));
}

async function timeOnce({ top, env }: ScratchRepository, subject: Timed): Promise<number> {
  if (!('argv' in subject)) {
    const start = performance.now();
    await subject();
    return performance.now() - start;
  }
  const {
    argv: [program = '', ...args],
    input = '',
    exit = 0,
  } = subject;
  subject.before?.();
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { cwd: top, env, input, maxBuffer: 2 ** 30 });
  const time = performance.now() - start;
  if (status !== exit) throw new Error(`${subject.argv.join(' ')} exited ${status}, not ${exit}:\n${stderr}`);
  subject.after?.();
  return time;
}

export function milliseconds(time: number): string {
  return `${time.toFixed(time < 20 ? 1 : 0)} ms`;
}
