import fs from 'node:fs';
import path from 'node:path';
import { makeScratch, type Scratch } from '../scratch.js';
import { isWindows } from './environment.js';

export interface Input {
  /** The command line that runs a program on this input. */
  around(argv: string[]): string[];
  stdin: 'ignore' | number;
  wasReadToEnd(): boolean;
  close(): void;
}

/** Gives a program its input so that we can tell afterwards whether it took all of it. Node's own pipes swallow the rest. */
export async function openInput(text: string): Promise<Input> {
  const scratch = await makeScratch();
  fs.writeFileSync(path.join(scratch.path, 'input'), text);
  return isWindows ? asOpenFile(scratch) : throughPipe(scratch);
}

// The shell drains the pipe after the program, which shows exactly what it left.
const script = `{ cat "$1/input" && : >"$1/sent"; } | { (shift; exec "$@"); code=$?; cat >"$1/rest" && : >"$1/drained"; exit $code; }`;

/** A program that opens /dev/stdin needs a real pipe: a socket cannot be opened, and a file would be opened anew. */
function throughPipe(scratch: Scratch): Input {
  const at = (name: string): string => path.join(scratch.path, name);
  return {
    around: (argv) => ['/bin/sh', '-c', script, 'sh', scratch.path, ...argv],
    stdin: 'ignore',
    wasReadToEnd: () => fs.existsSync(at('sent')) && fs.existsSync(at('drained')) && isBlank(at('rest')),
    close: scratch.remove,
  };
}

/** The program shares our position in the file. */
function asOpenFile(scratch: Scratch): Input {
  const file = fs.openSync(path.join(scratch.path, 'input'), 'r');
  return {
    around: (argv) => argv,
    stdin: file,
    wasReadToEnd: () => isBlank(file),
    close(): void {
      fs.closeSync(file);
      scratch.remove();
    },
  };
}

function isBlank(file: string | number): boolean {
  return fs.readFileSync(file, 'utf8').trim() === '';
}
