import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { toGateError, usageError } from '../../platform/errors.js';
import { count } from '../../platform/words.js';
import { budget } from './budget.js';
import { Files } from './files.js';
import { logCall, toolUseIn } from './folder.js';
import { listFiles } from './list-files.js';
import { readFile } from './read-file.js';
import { search } from './search.js';
import type { Result, Tool } from './tool.js';

const tools = new Map<string, Tool>(Object.entries({ read_file: readFile, search, list_files: listFiles }));

/** From here on, each reply says how many calls are left. */
const fewCalls = 10;

/** The three tools on one folder, within its budget. */
export class Toolbox {
  private readonly files: Files;

  constructor(private readonly folder: string) {
    this.files = new Files(folder);
  }

  list(): object[] {
    return [...tools].map(([name, { description, input }]) => {
      // Limits are for the errors to tell: they would cost bytes at every turn.
      const ignoreActions = ['max_length', 'min_value', 'non_empty'];
      const { $schema: _, ...inputSchema } = toJsonSchema(input, { ignoreActions });
      return { name, description, inputSchema, annotations: { readOnlyHint: true } };
    });
  }

  /** One at a time, or the budget could be overdrawn. */
  async call(name: string, input: unknown): Promise<{ text: string; isError: boolean }> {
    const { calls = 0, bytes = 0 } = toolUseIn(this.folder) ?? {};
    if (calls >= budget.calls || bytes >= budget.bytes) {
      return { text: 'The budget for reading is spent. Answer now, with what you know.', isError: true };
    }
    const result: Result & { isError?: true } = await this.run(name, input).catch((error: unknown) => {
      const { message, remedy } = toGateError(error);
      return { text: [message, remedy].filter(Boolean).join(' '), isError: true };
    });
    const { files = [], pattern, isError = false } = result;
    const left = budget.calls - calls - 1;
    const text = left < fewCalls ? `${result.text}\n(${count(left, 'call')} left)` : result.text;
    // Before the reply, so that nothing is sent that the log does not have.
    logCall(this.folder, { tool: name, input, bytes: Buffer.byteLength(text), files, pattern });
    // A cut can halve a character, and an API may refuse a request that holds such a half.
    return { text: Buffer.from(text).toString(), isError };
  }

  close(): void {
    this.files.close();
  }

  private async run(name: string, input: unknown): Promise<Result> {
    const tool = tools.get(name);
    if (!tool) throw usageError(`The tools are ${[...tools.keys()].join(', ')}.`);
    // Models write null for an argument that they mean to leave out.
    const given = Object.entries(input ?? {}).filter(([, value]) => value !== null);
    const { success, output, issues } = v.safeParse(tool.input, Object.fromEntries(given));
    if (success) return tool.run(this.files, output);
    const [issue] = issues;
    const fault = issue.input === undefined ? 'It is required' : issue.message.slice(0, 200);
    throw usageError(`"${v.getDotPath(issue)}": ${fault}.`);
  }
}
