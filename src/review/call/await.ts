import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { unavailableError } from '../../platform/errors.js';
import { atExit, isFromKeyboard } from '../../platform/programs/at-exit.js';
import { startDetached } from '../../platform/programs/detach.js';
import type { KeptCall } from '../../state/kept-calls.js';
import type { Answered, Circumstances, Job } from '../ask.js';
import type { Tools } from '../tools/index.js';
import { type CallResult, runCall } from './run.js';

export type Call = KeptCall<CallResult>;

// Another run that waits for the same call may stop it, or take its result.
const mostStarts = 2;
const pollMilliseconds = 10;
// Dead is a call that has been silent for long, and stays so while we watch: the machine may have slept.
const silence = { milliseconds: 15_000, polls: 100 };

/** Whether an earlier run has paid for it. */
export function isBegun(call: Call): boolean {
  return keptAnswer(call) !== undefined || call.touched() !== undefined;
}

/** The answer to a call that is no longer asked for, once it has ended. */
export async function leftAnswer(call: Call, signal?: AbortSignal): Promise<Answered | undefined> {
  const release = stopOnInterrupt(call);
  if (!(await watch(call, signal).finally(release))) call.stop();
  return keptAnswer(call);
}

function keptAnswer(call: Call): Answered | undefined {
  const result = call.result();
  return result && 'answer' in result ? result : undefined;
}

/** The answer to a call: kept, on its way, or asked for now. Only Ctrl-C and `signal` stop the call with us. */
export async function awaitCall(
  call: Call,
  job: Job,
  { env, signal, tools }: Circumstances & { tools?: Tools },
): Promise<Answered> {
  // The cause of an earlier failure may have been mended since.
  if (call.result() && !keptAnswer(call)) call.drop();
  const release = stopOnInterrupt(call);
  try {
    for (let starts = 0; ; ) {
      const result = call.result();
      if (result && 'answer' in result) return result;
      if (result) throw unavailableError(result.failure.message, result.failure.remedy);
      if (signal?.aborted) throw unavailableError('The review was stopped.');
      if (starts === mostStarts) throw unavailableError('The call to the reviewer ended and left no result.');
      if (await start(call, job, env, tools)) starts += 1;
      if (!(await watch(call, signal))) call.stop();
    }
  } finally {
    release();
  }
}

function stopOnInterrupt(call: Call): () => void {
  return atExit((ending) => isFromKeyboard(ending) && call.stop());
}

/** False if another run has started it. */
async function start(call: Call, job: Job, env: NodeJS.ProcessEnv, tools?: Tools): Promise<boolean> {
  const id = randomUUID();
  const toolsFolder = path.join(call.folder, `tools-${id}`);
  if (!call.start(JSON.stringify({ ...job, id, toolsFolder: tools && toolsFolder }))) return false;
  const program = path.join(import.meta.dirname, 'call.cjs');
  try {
    // The other run may have finished it since we last looked.
    if (call.result()) {
      call.stop();
      return false;
    }
    tools?.writeTo(toolsFolder);
    // A user of the library may have bundled it without our programs.
    if (fs.existsSync(program)) await startDetached(program, [call.folder, call.key], env);
    else await Promise.race([runCall(call, env), sleep(pollMilliseconds)]);
    return true;
  } catch (error) {
    call.stop();
    throw error;
  }
}

/** Waits for a call to end. False if it has died, or we are told to stop. */
async function watch(call: Call, signal?: AbortSignal): Promise<boolean> {
  let silentPolls = 0;
  for (let touched = call.touched(); touched !== undefined; touched = call.touched()) {
    silentPolls = Math.abs(Date.now() - touched) > silence.milliseconds ? silentPolls + 1 : 0;
    if (signal?.aborted || silentPolls > silence.polls) return false;
    await sleep(pollMilliseconds);
  }
  return true;
}
