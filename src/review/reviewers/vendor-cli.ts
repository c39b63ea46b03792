import * as v from 'valibot';
import { findProgram } from '../../platform/programs/find-program.js';
import { type Outcome, programFailure } from '../../platform/programs/run-program.js';
import { budget } from '../tools/budget.js';
import { askProgram, type Reading } from './ask-program.js';
import type { Reply, Request, Reviewer } from './reviewer.js';
import { workingFolder } from './working-folder.js';

/** How to call one vendor's program with none of its own tools, hooks or attachments, and how to read its output. */
export interface VendorCli {
  name: string;
  vendor: string;
  /** The npm package that installs it. */
  package: string;
  call(request: Request, env: NodeJS.ProcessEnv): Call;
  read(outcome: Outcome): Reading;
}

interface Call {
  args: string[];
  input: string;
  env?: Record<string, string>;
  /** Files to put in its working folder, by relative path. */
  files?: Record<string, string>;
}

/** Not `review-gate`: the user's settings may have that server, and would be merged with this one. */
export const serverName = 'under-review';

/** Enough to spend the budget one call at a time, to be told so, and to answer. */
export function mostTurns({ tools }: Request): number {
  return 8 + (tools ? budget.calls : 0);
}

/**
 * The server as Claude Code's and Gemini CLI's settings name one. Both expand variables in it, so its
 * words go in variables: a `$` in a path is then safe, and the settings are the same for every call.
 */
export function serverSetting({ tools = [] }: Request): { servers: object; env: Record<string, string> } {
  const env = Object.fromEntries(tools.map((word, index) => [`REVIEW_GATE_TOOLS_${index}`, word]));
  const [command, ...args] = Object.keys(env).map((name) => `\${${name}}`);
  return { servers: command ? { [serverName]: { command, args } } : {}, env };
}

export interface VendorOptions {
  model?: string;
  timeout?: number;
}

/** Runs outside the repository, so that it finds neither the project's files nor its agent settings. */
export function vendorReviewer(cli: VendorCli, options: VendorOptions, env: NodeJS.ProcessEnv): Reviewer {
  const label = `The reviewer ${cli.name}`;

  async function ask(request: Request): Promise<Reply> {
    const file = findProgram(cli.name, request.cwd, env);
    if (!file) throw programFailure(`${label} is not installed`, '', `Run: npm install -g ${cli.package}`);
    const call = cli.call(request, env);
    const folder = await workingFolder(cli.name, call.files ?? {}, env);
    const program = {
      label,
      argv: [file, ...call.args, ...(options.model ? [`--model=${options.model}`] : [])],
      cwd: folder,
      env: { ...env, ...call.env, PWD: folder },
      input: call.input,
      timeout: options.timeout,
      signal: request.signal,
    };
    return askProgram(program, cli.read);
  }

  return {
    name: cli.name,
    vendor: cli.vendor,
    isInstalled: (cwd) => findProgram(cli.name, cwd, env) !== undefined,
    ask,
  };
}

/** The value of a JSON text, if it has the given shape. */
export function readJson<Shape extends v.GenericSchema>(
  shape: Shape,
  text: string,
): v.InferOutput<Shape> | undefined {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), shape), text);
  return result.success ? result.output : undefined;
}
