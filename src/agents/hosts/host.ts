import type { AgentEvent, Decision } from '../event.js';
import type { Payload } from './payload.js';

/** One agent's protocol. No reply of any of them allows anything: that would skip the user's own prompts. */
export interface Host {
  /** Nothing, for an event that is none of our business. Throws if the payload lacks what the event needs. */
  read(payload: Payload): AgentEvent | undefined;
  /** Nothing, if the host has no way to say this. */
  reply(decision: NonNullable<Decision>, payload: Payload): object | undefined;
}
