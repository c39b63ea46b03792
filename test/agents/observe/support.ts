import { observe } from '../../../src/agents/observe/index.js';
import { Project } from '../../support/project.js';

export const pass = '{"findings":[]}';
export const fault = {
  severity: 'blocker',
  file: 'a.js',
  line: 21,
  title: 'Planted fault',
  detail: 'Take it out.',
};
export const blocker = JSON.stringify({ findings: [fault] });
export const cleanFile = 'NO FINDINGS\nEND OF FINDINGS (0 total)\n';

const observed = { tools: ['mcp__codex__review'], subagents: ['critic'] };

/** A project whose agent has a review tool and a reviewing subagent. */
export class Observed extends Project {
  private calls = 0;

  constructor(config: object = {}, gated = true) {
    super({ config: { observe: observed, ...config }, gated });
  }

  /** Sends an event, and returns what the agent is told, masked. A denial starts with "deny: ". */
  async send(event: object) {
    const decision = await observe(
      { agent: 'claude', cwd: this.cwd, sessionId: 's', ...event } as never,
      this.env,
    );
    return decision && this.mask('deny' in decision ? `deny: ${decision.deny}` : decision.context);
  }

  /** A whole tool call. `during` runs between its start and its end. */
  async call(input: object, text: string, during = () => {}, end: object = {}) {
    const call = { tool: 'mcp__codex__review', callId: `call-${++this.calls}`, input };
    await this.send({ kind: 'tool-start', ...call });
    during();
    return this.send({ kind: 'tool-end', ...call, text, failed: false, ...end });
  }

  /** A call whose reviewer writes findings files, given by name. */
  callWriting(
    input: object,
    files: Record<string, string>,
    result: object = { success: true, review: 'done' },
  ) {
    return this.call(input, JSON.stringify(result), () => {
      for (const [name, text] of Object.entries(files)) this.write(`.context/codex-reviews/${name}`, text);
    });
  }

  skill(name: string, args = '') {
    return this.send({ kind: 'skill', name, args });
  }

  states(args = '') {
    const { changes } = this.status(args);
    return Object.fromEntries(changes.map(({ path, state }: Record<string, string>) => [path, state]));
  }
}
