import { expect } from 'vitest';
import { guardTool } from '../../../src/agents/guard/index.js';
import type { AgentName } from '../../../src/platform/agents.js';
import { Project } from '../../support/project.js';

/** A gated project, with an agent whose tool calls go to the guard. */
export class Guarded extends Project {
  agent: AgentName = 'claude';
  shell: 'posix' | 'powershell' = 'posix';

  /** The denial, or `context: …`, or `silent`. */
  ask(command: string) {
    return this.decide({ kind: 'shell', command, shell: this.shell });
  }

  askToWrite(file: string) {
    return this.decide({ kind: 'write', paths: [file.startsWith('/') ? file : `${this.cwd}/${file}`] });
  }

  /** Expects the first line of every answer to hold `reason`. */
  async answers(reason: string, commands: string[]) {
    const wrong = [];
    for (const command of commands) {
      const [answer = ''] = (await this.ask(command).catch(String)).split('\n');
      if (reason === 'silent' ? answer !== reason : !answer.includes(reason)) wrong.push([command, answer]);
    }
    expect(wrong).toEqual([]);
  }

  /** Expects the guard to say what git's hooks then do. */
  async agrees(outcome: 'passes' | 'refused', command: string) {
    const guard = (await this.ask(command)).includes(' refused: ') ? 'refused' : 'passes';
    const { status, stderr } = this.try(command);
    const git = status === 0 ? 'passes' : stderr.includes(' refused: ') ? 'refused' : stderr;
    expect({ command, guard, git }).toEqual({ command, guard: outcome, git: outcome });
  }

  private async decide(event: object) {
    const common = { agent: this.agent, cwd: this.cwd, sessionId: 's' };
    const decision = await guardTool({ ...common, ...event }, this.env);
    if (!decision) return 'silent';
    return 'deny' in decision ? decision.deny : `context: ${decision.context}`;
  }
}

/** One command a line. `⏎` stands for a line break within one. */
export function split(text: string) {
  return text
    .split('\n')
    .map((line) => line.trim().replaceAll('⏎', '\n'))
    .filter(Boolean);
}

/** The same as a template, in which a backslash escapes only a backtick and the brace after a dollar. */
export function lines({ raw: [text = ''] }: TemplateStringsArray) {
  return split(text.replace(/\\(`|(?<=\$\\)\{)/g, '$1'));
}
