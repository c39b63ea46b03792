import type { AgentName } from '../platform/agents.js';

/** What an agent is about to do, or has done, in the same words for every host. */
export type AgentEvent = { agent: AgentName; cwd: string; sessionId: string } & (
  | { kind: 'shell'; command: string; shell: 'posix' | 'powershell' }
  /** A file tool. The paths are absolute. */
  | { kind: 'write'; paths: string[] }
  /** A start, a resume, or the end of a compaction. */
  | { kind: 'session-start' }
  | { kind: 'skill'; name: string; args: string }
  /** An MCP tool, named as Claude Code names it: `mcp__server__tool`. */
  | { kind: 'tool-start'; tool: string; callId: string; input: unknown }
  /** `text` is the result's text, or the error's. */
  | { kind: 'tool-end'; tool: string; callId: string; input: unknown; text: string; failed: boolean }
  | { kind: 'subagent-start'; type: string; id: string }
  /** `isRetry` is set if our answer to its last stop made it go on. */
  | { kind: 'subagent-end'; type: string; id: string; text: string; isRetry: boolean }
);

export type EventOf<Kind extends AgentEvent['kind']> = Extract<AgentEvent, { kind: Kind }>;

export type ObservedEvent = EventOf<
  'session-start' | 'skill' | 'tool-start' | 'tool-end' | 'subagent-start' | 'subagent-end'
>;

/**
 * Our answer. There is no `allow`, which would skip the user's own permission prompts: to let
 * something through, say nothing. Denying a subagent's end makes it go on.
 */
export type Decision = { deny: string } | { context: string } | undefined;
