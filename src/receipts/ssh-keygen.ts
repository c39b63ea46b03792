import type { GitPlace } from '../git/run.js';
import { unavailableError } from '../platform/errors.js';

interface Call {
  /** Another program with the same arguments, as git's `gpg.ssh.program` names. */
  program?: string;
  input?: Buffer;
  /** Hears what it says while it runs. */
  onNotice?: (text: string) => void;
}

export interface KeygenResult {
  failed: boolean;
  stdout: string;
  stderr: string;
}

/** Runs `ssh-keygen -Y`. A refusal is an answer; a program that does not run to its end is an error. */
export async function sshKeygen(args: string[], place: GitPlace, call: Call = {}): Promise<KeygenResult> {
  const { program = 'ssh-keygen', input = '', onNotice } = call;
  const { execa } = await import('execa');
  const child = execa(program, ['-Y', ...args], { ...place, extendEnv: false, input, reject: false });
  child.stderr?.on('data', (chunk: Buffer) => onNotice?.(chunk.toString()));
  const { exitCode, stdout, stderr, code, signal } = await child;
  if (exitCode !== undefined) return { failed: exitCode !== 0, stdout, stderr };
  throw unavailableError(
    `${program} could not be run (${code ?? signal}).`,
    'Install OpenSSH 8.2 or later and put it on PATH.',
  );
}
