import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { ResultPromise } from 'execa';
import { type GateError, unavailableError } from '../errors.js';
import { printable, printableLines } from '../printable.js';
import { count } from '../words.js';
import { programEnvironment } from './environment.js';
import { findProgram } from './find-program.js';
import { type InputPipe, openInputPipe } from './input-pipe.js';
import { superviseGroup } from './process-group.js';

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
}

/**
 * Runs someone else's program, and leaves none of its children behind. Any exit code is an outcome;
 * a program that is missing, stopped or killed is `unavailable`.
 */
export async function runProgram(program: Program): Promise<Outcome> {
  const input = await openInputPipe(program.input ?? '');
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

async function run(program: Program, input: InputPipe): Promise<Outcome> {
  const { label, cwd, env, signal } = program;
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

  const [shell = '', ...words] = input.around([file, ...args]);
  const child = execa(shell, words, {
    cwd,
    env: programEnvironment(env),
    extendEnv: false,
    stdin: 'ignore',
    detached: true,
    reject: false,
    stripFinalNewline: false,
  });
  const stopped = await watch(child, program);
  const result = await child;
  const { exitCode, stdout = '', stderr = '' } = result;
  if (stopped) throw programFailure(`${label} ${stopped}`, stderr);
  if (result.signal) throw programFailure(`${label} was killed by ${result.signal}`, stderr);
  if ((exitCode === 126 || exitCode === 127) && /^#!.*\r\n/.test(fs.readFileSync(file, 'latin1'))) {
    throw programFailure(
      `${label} could not start`,
      'its first line ends in CRLF.',
      'Save it with LF line endings.',
    );
  }
  if (exitCode === undefined) throw programFailure(`${label} could not start`, result.originalMessage ?? '');
  return { exitCode, stdout, stderr, readAllInput: input.wasReadToEnd() };
}

function remedyFor(name: string, cwd: string): string {
  if (name.includes('/') && fs.existsSync(path.resolve(cwd, name))) {
    return 'Make it executable, with chmod +x.';
  }
  return /\s/.test(name) ? 'Give each word of the command as an item of the list.' : 'Install it.';
}

/** Waits for a program to end. If it had to be stopped, says why. */
async function watch(child: ResultPromise, program: Program): Promise<string | undefined> {
  const { signal, timeout = defaultTimeout } = program;
  if (child.pid === undefined) return undefined;
  const endGroup = superviseGroup(child.pid);

  const streams = [child.stdout, child.stderr];
  // A child that got away, such as a daemon, may hold these open for good.
  const closeStreams = (): void => {
    for (const stream of streams) stream?.destroy();
  };
  child.once('exit', () => {
    endGroup();
    setTimeout(() => setImmediate(closeStreams), drainMilliseconds).unref();
  });

  let stopped: string | undefined;
  const stop = (why: string): void => {
    stopped ??= why;
    endGroup();
    closeStreams();
  };

  // execa's own limit only closes the stream, and then waits for a program that may not care.
  let printed = 0;
  for (const stream of streams) {
    stream?.on('data', (chunk: Buffer) => {
      printed += chunk.length;
      if (printed > maxOutputMegabytes * 1e6) stop(`printed over ${maxOutputMegabytes} MB`);
    });
  }
  const delay = Math.min(timeout * 1000, longestTimer);
  const timer = setTimeout(stop, delay, `did not finish within ${count(timeout, 'second')}`);
  const abort = (): void => stop('was stopped');
  signal?.addEventListener('abort', abort);

  await child;
  clearTimeout(timer);
  signal?.removeEventListener('abort', abort);
  return stopped;
}
