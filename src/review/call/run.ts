import fs from 'node:fs';

import { type GateError, ifPossible, toGateError } from '../../platform/errors.js';

import type { KeptCall } from '../../state/kept-calls.js';
import { type Answered, askForAnswer, type Job } from '../ask.js';

export type CallResult = Answered | { failure: Pick<GateError, 'message' | 'remedy'> };

const pulseMilliseconds = 200;

/** Does a kept call's job and leaves its result, unless it is stopped first. */
export async function runCall(call: KeptCall<CallResult>, env: NodeJS.ProcessEnv): Promise<void> {
  const job = call.job();
  if (job === undefined) return;
  const stopping = new AbortController();
  const pulse = setInterval(() => {
    if (ifPossible(() => call.job()) === job) call.touch();
    else stopping.abort();
  }, pulseMilliseconds);
  const parsed: Job = JSON.parse(job);
  const result = await askForAnswer(parsed, { env, signal: stopping.signal }).catch((error: unknown) => {
    const { message, remedy } = toGateError(error);
    return { failure: { message, remedy } };
  });
  clearInterval(pulse);
  ifPossible(() => parsed.toolsFolder && fs.rmSync(parsed.toolsFolder, { recursive: true }));
  if (!stopping.signal.aborted) call.finish(result);
}
