import { isatty } from 'node:tty';
import { callingAgent } from './agents.js';
import { usageError } from './errors.js';
import { printable } from './printable.js';

/** Whether someone is at a terminal, and no agent's marker is in the environment. */
export function isPersonPresent(env: NodeJS.ProcessEnv): boolean {
  return isatty(0) && isatty(1) && !callingAgent(env) && !env.AI_AGENT;
}

/** `what` completes "Only a person can…". */
export function requirePerson(env: NodeJS.ProcessEnv, what: string, command: string): void {
  if (isPersonPresent(env)) return;
  const cause = isatty(0) && isatty(1) ? "this is an agent's shell" : 'there is no terminal here';
  throw usageError(
    `Only a person can ${what}, and ${cause}.`,
    `Ask the user to run this in a terminal of their own:\n  ${printable(command)}`,
  );
}
