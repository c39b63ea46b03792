import type { AgentEvent, Decision } from './event.js';

/** The one decision core. Each half is a bundle of its own, so an event loads only what it needs. */
export async function decide(event: AgentEvent, env: NodeJS.ProcessEnv): Promise<Decision> {
  if (event.kind === 'shell' || event.kind === 'write') {
    const { guardTool } = await import('./guard/index.js');
    return guardTool(event, env);
  }
  const { observe } = await import('./observe/index.js');
  return observe(event, env);
}
