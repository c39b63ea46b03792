import type { InputRequiredResult, McpServer, ServerContext } from '@modelcontextprotocol/server';
import { toStandardJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import type { GitPlace } from '../git/run.js';
import { describeFailure } from '../platform/errors.js';
import { printableLines } from '../platform/printable.js';
import { type Caller, callerOf } from './caller.js';
import { placeFor } from './place.js';
import { inToolWords } from './wording.js';

/** One call of a tool. */
export interface Call {
  place: GitPlace;
  /** The top of the worktree that it acts on. */
  top: string;
  caller: Caller;
  request: ServerContext['mcpReq'];
}

interface Tool<Entries extends v.ObjectEntries> {
  description: string;
  input: Entries;
  /** `reads` changes nothing, `writes` stays on this machine, and `asks` sends text to the reviewer. */
  effect: 'reads' | 'writes' | 'asks';
  run(
    input: v.InferOutput<v.ObjectSchema<Entries, undefined>>,
    call: Call,
  ): Promise<string | InputRequiredResult>;
}

export type AddTool = <Entries extends v.ObjectEntries>(name: string, tool: Tool<Entries>) => void;

const directory = v.optional(
  text('Your working directory, if you have moved to another worktree or folder since this server started'),
);

/** Gives every tool the same `directory` argument, and turns each failure into a result with its remedy. */
export function toolAdder(server: McpServer, home: GitPlace): AddTool {
  return (name, { description, input, effect, run }) => {
    const schema: v.GenericSchema<unknown, { directory?: string }> = v.strictObject({ ...input, directory });
    const annotations = {
      readOnlyHint: effect === 'reads',
      destructiveHint: false,
      openWorldHint: effect === 'asks',
    };
    const config = { description, annotations, inputSchema: toStandardJsonSchema(schema) };
    server.registerTool(name, config, async ({ directory, ...given }, { mcpReq: request }) => {
      try {
        const caller = callerOf(server, request);
        const where = await placeFor(home, directory, caller);
        const result = await run(given as Parameters<typeof run>[0], { ...where, caller, request });
        return typeof result === 'string'
          ? { content: [{ type: 'text', text: printableLines(result) }] }
          : result;
      } catch (error) {
        return { isError: true, content: [{ type: 'text', text: inToolWords(describeFailure(error)) }] };
      }
    });
  };
}

export function text(description: string): v.GenericSchema<string> {
  return v.pipe(v.string(), v.description(description));
}

export function flag(description: string): v.OptionalSchema<v.GenericSchema<boolean>, undefined> {
  return v.optional(v.pipe(v.boolean(), v.description(description)));
}
