import fs from 'node:fs';
import path from 'node:path';
import { makeScratch } from '../scratch.js';

export interface InputPipe {
  /** The command line that runs a program at the end of the pipe. */
  around(argv: string[]): string[];
  wasReadToEnd(): boolean;
  close(): void;
}

// Node would give a socket, which cannot be opened as /dev/stdin and swallows what nobody reads.
// Here the shell drains the pipe after the program, which shows exactly what it left.
const script = `{ cat "$1/input" && : >"$1/sent"; } | { (shift; exec "$@"); code=$?; cat >"$1/rest" && : >"$1/drained"; exit $code; }`;

/** Gives a program its input through a real pipe, and tells afterwards whether it took all of it. */
export async function openInputPipe(input: string): Promise<InputPipe> {
  const scratch = await makeScratch();
  const at = (name: string): string => path.join(scratch.path, name);
  fs.writeFileSync(at('input'), input);
  return {
    around: (argv) => ['/bin/sh', '-c', script, 'sh', scratch.path, ...argv],
    wasReadToEnd: () =>
      fs.existsSync(at('sent')) &&
      fs.existsSync(at('drained')) &&
      fs.readFileSync(at('rest'), 'utf8').trim() === '',
    close: scratch.remove,
  };
}
