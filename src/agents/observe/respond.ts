import type { Session } from '../../check/session.js';
import type { Config } from '../../config/schema.js';
import type { Decision, ObservedEvent } from '../event.js';
import { gatePlan } from './plan-gate.js';
import { briefSession } from './session-brief.js';
import { endSubagent, startSubagent } from './subagent.js';
import { endToolCall, startToolCall } from './tool-call.js';

/** Acts on an event that the policy names. */
export function respond(session: Session, event: ObservedEvent, config: Config): Promise<Decision> {
  switch (event.kind) {
    case 'session-start':
      return briefSession(session, event.agent, config);
    case 'skill':
      return gatePlan(session, event, config);
    case 'tool-start':
      return startToolCall(session, event, config);
    case 'tool-end':
      return endToolCall(session, event, config);
    case 'subagent-start':
      return startSubagent(session, event);
    case 'subagent-end':
      return endSubagent(session, event, config);
  }
}
