import { describeFailure, unavailableError } from '../../platform/errors.js';
import { decide } from '../decide.js';
import type { AgentEvent, Decision } from '../event.js';
import { callerOf, type Entry, isAnsweredElsewhere } from './caller.js';
import { hosts } from './index.js';
import { type Payload, parsePayload } from './payload.js';

export interface Call extends Entry {
  /** The launcher found a command or a write that concerns the gate, so no verdict means a denial. */
  isGuarded: boolean;
  env: NodeJS.ProcessEnv;
  /** In seconds. It must come well before the host's, after which most run the command. */
  deadline: number;
}

/** The reply to a payload, in its sender's protocol. Nothing lets the host go on as it would without us. */
export async function answer(json: string, call: Call): Promise<object | undefined> {
  let payload: Payload = {};
  let caller = call.agent;
  let event: AgentEvent | undefined;
  let decision: Decision;
  try {
    payload = parsePayload(json);
    caller = callerOf(call, payload);
    if (isAnsweredElsewhere(call, caller, call.env)) return undefined;
    event = hosts[caller].read(payload);
    decision = event && (await within(call.deadline, decide(event, call.env)));
  } catch (error) {
    const mustHold = event ? event.kind === 'shell' || event.kind === 'write' : call.isGuarded;
    if (mustHold) {
      decision = {
        deny: `${describeFailure(error)}This call concerns the gate and could not be checked, so it was not run.\n`,
      };
    } else if (event) {
      decision = { context: describeFailure(error) };
    }
  }
  return decision && hosts[caller].reply(decision, payload);
}

function within<Result>(seconds: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const late = unavailableError(`The check took over ${seconds} seconds.`, 'Try again.');
    const timer = setTimeout(reject, seconds * 1000, late);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
