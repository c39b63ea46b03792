import fs from 'node:fs';
import path from 'node:path';
import { setGracefulCleanup, withDir } from 'tmp-promise';
import * as v from 'valibot';
import { askProgram, type Reading } from './ask-program.js';
import { findProgram } from './find-program.js';
import type { Reply, Request, Reviewer } from './reviewer.js';
import { type Outcome, programFailure } from './run-program.js';

/** How to call one vendor's program with no tools, hooks or attachments, and how to read its output. */
export interface VendorCli {
  name: string;
  vendor: string;
  /** The npm package that installs it. */
  package: string;
  call(request: Request): Call;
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

/** Runs in a scratch folder, so that it finds neither the project's files nor its agent settings. */
export function vendorReviewer(cli: VendorCli, options: VendorOptions, env: NodeJS.ProcessEnv): Reviewer {
  const label = `The reviewer ${cli.name}`;

  async function askIn(folder: string, request: Request): Promise<Reply> {
    const file = findProgram(cli.name, request.cwd, env);
    if (!file) throw programFailure(`${label} is not installed`, '', `Run: npm install -g ${cli.package}`);
    const call = cli.call(request);
    writeFiles(folder, call.files ?? {});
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
    ask(request): Promise<Reply> {
      setGracefulCleanup();
      return withDir(({ path }) => askIn(path, request), { prefix: 'review-gate', unsafeCleanup: true });
    },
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

function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
}
