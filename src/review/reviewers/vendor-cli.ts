import * as v from 'valibot';
import { findProgram } from '../../platform/programs/find-program.js';
import { type Outcome, programFailure } from '../../platform/programs/run-program.js';
import { askProgram, type Reading } from './ask-program.js';
import type { Reply, Request, Reviewer } from './reviewer.js';
import { workingFolder } from './working-folder.js';

/** How to call one vendor's program with no tools, hooks or attachments, and how to read its output. */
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
