import type { Session } from '../check/session.js';
import type { AgentName } from '../platform/agents.js';
import { agentNames } from '../platform/agents.js';
import { toGateError, usageError } from '../platform/errors.js';
import { detectAgents, installAgent } from './agent-settings/index.js';

/** Reads the values of `--agent`. */
export function namedAgents(typed: string[]): AgentName[] {
  const names = new Set(typed.flatMap((value) => value.toLowerCase().split(/[\s,]+/)));
  const remedy = `Name any of ${agentNames.join(', ')}; or else only none.`;
  const unknown = [...names].find((name) => ![...agentNames, 'none'].includes(name));
  if (unknown !== undefined) throw usageError(`There is no agent named "${unknown}".`, remedy);
  if (names.has('none') && names.size > 1) throw usageError('"none" is named beside an agent.', remedy);
  return agentNames.filter((name) => names.has(name));
}

/** Broken settings are an error for an agent that was named, and a note for one that was merely found. */
export async function setUpAgents(session: Session, named: AgentName[] | undefined): Promise<string[]> {
  const notes = [];
  for (const name of named ?? detectAgents(session)) {
    try {
      notes.push(...(await installAgent(session, name)));
    } catch (error) {
      if (named) throw error;
      const { message, remedy = '' } = toGateError(error);
      notes.push(`Did not set up ${name}: ${message} ${remedy}`.trimEnd());
    }
  }
  return notes;
}
