import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Result, ResultPromise } from 'execa';
import { type GateError, unavailableError } from '../errors.js';
import { printable, printableLines } from '../printable.js';
import { count } from '../words.js';
import { atExit } from './at-exit.js';
import { isWindows, programEnvironment } from './environment.js';
import { findProgram } from './find-program.js';
import { type Input, openInput } from './input.js';
import { asGroupLeader, superviseGroup } from './process-group.js';

const defaultTimeout = 600;
const longestTimer = 2 ** 31 - 1;
const maxOutputMegabytes = 16;
const maxReasonLength = 2000;
const drainMilliseconds = 1000;

export interface Program {
  /** How messages start when they speak of it, such as "The formatter". */
  label: string;
  argv: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string;
  /** In seconds. */
  timeout?: number;
  signal?: AbortSignal;
}

export interface Outcome {
  exitCode: number;
  stdout: string;
  stderr: string;
  readAllInput: boolean;
  /** Why it has no exit code of its own: it could not start, or was stopped or killed. */
  fault?: GateError;
}

/**
 * Runs someone else's program, and leaves none of its children behind. Any exit code is an outcome;
 * a program that is missing, stopped or killed is `unavailable`.
 */
export async function runProgram(program: Program): Promise<Outcome> {
  const outcome = await tryProgram(program);
  if (outcome.fault) throw outcome.fault;
  return outcome;
}

/** Like `runProgram`, for where what a program printed before it was stopped matters too. */
export async function tryProgram(program: Program): Promise<Outcome> {
  const input = await openInput(program.input ?? '');
  try {
    return await run(program, input);
  } finally {
    input.close();
  }
}

/** Says what went wrong with a program, followed by the end of its own words on the matter. */
export function programFailure(summary: string, reason: string, remedy?: string): GateError {
  const words = stripVTControlCharacters(reason).trim();
  const end = words.length > maxReasonLength ? `…${words.slice(-maxReasonLength)}` : words;
  return unavailableError(`${printable(summary)}${end ? `: ${printableLines(end)}` : '.'}`, remedy);
}

async function run(program: Program, input: Input): Promise<Outcome> {
  const { label, cwd, env, signal, timeout = defaultTimeout } = program;
  const [name = '', ...args] = program.argv;
  const file = findProgram(name, cwd, env);
  if (!file) {
    throw programFailure(
      `${label} is not installed`,
      `no executable "${name}" was found.`,
      remedyFor(name, cwd),
    );
  }
  const { execa } = await import('execa');
  if (signal?.aborted) throw programFailure(`${label} was stopped`, '');

  const [first = '', ...words] = input.around([file, ...args]);
  // From here on a signal waits its turn, so that none ends us between the child's start and its supervision.
  const release = atExit(() => {});
  const child = execa(first, words, {
    ...asGroupLeader,
    cwd,
    env: programEnvironment(env),
    extendEnv: false,
    // execa passes any descriptor on, though its types name only the first ten.
    stdin: input.stdin as 'ignore',
    timeout: Math.min(timeout * 1000, longestTimer),
    cancelSignal: signal,
    maxBuffer: maxOutputMegabytes * 1e6,
    reject: false,
    stripFinalNewline: false,
  });
  endAsGroup(child);
  release();
  const result = await child;
  const { exitCode = -1, stdout = '', stderr = '' } = result;
  const stopped = whyStopped(result, timeout);
  const fault = stopped
    ? programFailure(`${label} ${stopped}`, result.isMaxBuffer ? '' : stderr)
    : startFault(label, file, result);
  return { exitCode, stdout, stderr, readAllInput: input.wasReadToEnd(), fault };
}

function remedyFor(name: string, cwd: string): string {
  if (/[/\\]/.test(name) && fs.existsSync(path.resolve(cwd, name))) {
    return isWindows
      ? 'Put the program that runs it first in the command, such as "node" or "sh".'
      : 'Make it executable, with chmod +x.';
  }
  return /\s/.test(name) ? 'Give each word of the command as an item of the list.' : 'Install it.';
}

function whyStopped(result: Result, timeout: number): string | undefined {
  if (result.timedOut) return `did not finish within ${count(timeout, 'second')}`;
  if (result.isCanceled) return 'was stopped';
  if (result.isMaxBuffer) return `printed over ${maxOutputMegabytes} MB`;
  return result.signal && `was killed by ${result.signal}`;
}

function startFault(
  label: string,
  file: string,
  { exitCode, originalMessage = '' }: Result,
): GateError | undefined {
  const summary = `${label} could not start`;
  if (exitCode === undefined) return programFailure(summary, originalMessage);
  const hasCrlf = (exitCode === 126 || exitCode === 127) && /^#!.*\r\n/.test(fs.readFileSync(file, 'latin1'));
  return hasCrlf
    ? programFailure(summary, 'its first line ends in CRLF.', 'Save it with LF line endings.')
    : undefined;
}

/** execa decides when a program has to end, but would end that one process, and wait for the others. */
function endAsGroup(child: ResultPromise): void {
  const endGroup = superviseGroup(child);
  const streams = [child.stdout, child.stderr].flatMap((stream) => stream ?? []);
  child.kill = () => {
    endGroup();
    return true;
  };
  // Past the output cap, execa only closes the stream.
  for (const stream of streams) stream.once('close', () => stream.readableEnded || endGroup());
  child.once('error', endGroup).once('exit', () => {
    endGroup();
    // A child that got away, such as a daemon, may hold these open for good.
    setTimeout(
      () => setImmediate(() => streams.map((stream) => stream.destroy())),
      drainMilliseconds,
    ).unref();
  });
}
