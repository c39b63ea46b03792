import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { debug } from '../platform/debug.js';
import { errorCode, type GateError, unavailableError } from '../platform/errors.js';
import { gitProgram } from '../platform/programs/system.js';

export interface GitPlace {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export interface GitCall {
  input?: Buffer;
  /** Settings for this call alone, as `key=value`. */
  config?: string[];
  /** The exit codes besides 0 that are an answer and not a failure. */
  allow?: number[];
  /** Ends git once it has printed this many bytes. */
  stopAfter?: number;
}

export interface GitResult {
  code: number;
  stdout: Buffer;
  stderr: string;
}

/** The variables that keep a partial clone from downloading what it lacks. */
export const offline = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };

/** Runs git and returns its output untouched. Any exit that the caller did not allow is a failure. */
export function runGit(args: string[], place: GitPlace, call: GitCall = {}): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let received = 0;
    const settings = (call.config ?? []).flatMap((setting) => ['-c', setting]);
    const child = startGit(
      [...settings, ...args],
      { ...place, takesInput: call.input !== undefined },
      ({ code, stderr, error }) => {
        const isAnswer = code === 0 || (code !== null && call.allow?.includes(code));
        const isEnough = received >= (call.stopAfter ?? Number.POSITIVE_INFINITY);
        if (!error && (isAnswer || isEnough)) {
          resolve({ code: code ?? 0, stdout: Buffer.concat(chunks), stderr });
        } else {
          reject(gitFailure(args, { code, stderr, error }));
        }
      },
    );
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      received += chunk.length;
      if (call.stopAfter && received >= call.stopAfter) child.kill();
    });
    child.stdin?.end(call.input);
  });
}

export type GitProcess = ChildProcessByStdio<Writable | null, Readable, Readable>;

export interface GitEnd {
  code: number | null;
  stderr: string;
  error?: Error;
}

/** Starts git. It is asynchronous because Codex's sandbox hangs `spawnSync` when that is given input. */
export function startGit(
  args: string[],
  { cwd, env, takesInput }: GitPlace & { takesInput: boolean },
  onEnd: (end: GitEnd) => void,
): GitProcess {
  debug('git %s', args.join(' '));
  const child = spawn(gitProgram(env), args, {
    cwd,
    env,
    windowsHide: true,
    stdio: [takesInput ? 'pipe' : 'ignore', 'pipe', 'pipe'],
  }) as GitProcess;
  const errors: Buffer[] = [];
  let error: Error | undefined;
  child.on('error', (cause) => {
    error = cause;
  });
  child.on('close', (code) => onEnd({ code, error, stderr: Buffer.concat(errors).toString() }));
  child.stderr.on('data', (chunk: Buffer) => errors.push(chunk));
  // Git may end without reading its input. Its exit code tells the story.
  child.stdin?.on('error', () => {});
  return child;
}

export function gitFailure(args: string[], { code, stderr, error }: GitEnd): GateError {
  if (errorCode(error) === 'ENOENT') {
    return unavailableError('git could not be started.', 'Install git 2.39 or later and put it on PATH.');
  }
  const reason = error?.message ?? (stderr.trim() || (code === null ? 'it was killed' : `exit ${code}`));
  return unavailableError(`git ${args[0]} failed: ${reason}`);
}

/** Whether git failed for want of an object that a partial clone has not downloaded. */
export function isNotDownloaded(failure: unknown): boolean {
  return /promisor remote|lazy fetching disabled|diff-tree failed: fatal: unable to read/.test(
    String(failure),
  );
}

/** Splits output into its terminated fields, one character per byte. */
export function fields(output: Buffer, terminator: '\0' | '\n'): string[] {
  const parts = output.toString('latin1').split(terminator);
  if (parts.pop() !== '') throw unavailableError("git's output was cut short.");
  return parts;
}

/** The inverse of `fields`. */
export function terminated(parts: string[], terminator: '\0' | '\n'): Buffer {
  return Buffer.from(parts.map((part) => part + terminator).join(''), 'latin1');
}
