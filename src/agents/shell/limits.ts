import vm from 'node:vm';
import { errorCode, usageError } from '../../platform/errors.js';

/** Far above real use. They count all that a line expands to, loops and `eval` included. */
const limits = {
  characters: 1_000_000,
  'levels of nesting': 64,
  commands: 10_000,
  words: 50_000,
  'parts of words': 100_000,
  'expanded characters': 8_000_000,
  'steps along paths': 100_000,
} as const;

type Measure = keyof typeof limits;

export function requireWithin(measure: Measure, amount: number): void {
  if (amount <= limits[measure]) return;
  const limit = String(limits[measure]).replace(/\B(?=(\d{3})+$)/g, ',');
  throw usageError(`it has more than ${limit} ${measure}`);
}

const parseSeconds = 2;
const longestUnwatched = 10_000;

/** The parser takes quadratic time over some nonsense, such as a long run of `$(`, and runs out of stack on other. */
export function parseWithinLimits<Result>(source: string, parse: () => Result): Result {
  try {
    if (source.length <= longestUnwatched) return parse();
    // Only `vm` can interrupt a busy loop.
    return vm.runInNewContext('parse()', { parse }, { timeout: parseSeconds * 1000 });
  } catch (error) {
    if (error instanceof RangeError) requireWithin('levels of nesting', Number.POSITIVE_INFINITY);
    if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw usageError(`it takes more than ${parseSeconds} seconds to parse`);
  }
}

/** Keeps the work on one line within the limits. Past them it throws a usage error. */
export class Budget {
  private readonly spent = new Map<Measure, number>();

  spend(measure: Measure, amount: number): void {
    const total = (this.spent.get(measure) ?? 0) + amount;
    this.spent.set(measure, total);
    requireWithin(measure, total);
  }

  nested<Result>(work: () => Result): Result {
    this.spend('levels of nesting', 1);
    const result = work();
    this.spend('levels of nesting', -1);
    return result;
  }
}
