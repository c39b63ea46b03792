import { findProgram } from '../../platform/programs/find-program.js';
import { askProgram } from './ask-program.js';
import type { Reviewer } from './reviewer.js';

export interface CommandSetting {
  command: string[];
  timeout?: number;
}

/** The project's own program: the prompt on stdin, the answer on stdout. */
export function commandReviewer({ command, timeout }: CommandSetting, env: NodeJS.ProcessEnv): Reviewer {
  const [name = ''] = command;
  return {
    name,
    vendor: undefined,
    isInstalled: (cwd) => findProgram(name, cwd, env) !== undefined,
    ask: ({ prompt, cwd, tools, signal }) =>
      askProgram(
        {
          label: `The reviewer ${name}`,
          argv: command,
          cwd,
          // With no tools, an inherited value must not stand in.
          env: { ...env, REVIEW_GATE_TOOLS: tools && JSON.stringify(tools) },
          input: prompt,
          timeout,
          signal,
        },
        ({ stdout }) => ({ text: stdout }),
      ),
  };
}
