import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ifPossible } from '../platform/errors.js';

/* Git tells a hook little about the command that started it, so that is read from the processes above. */

const mostAncestors = 32;
const gitOptionWithValue = /^(-[Cc]|--(git-dir|work-tree|namespace|super-prefix|config-env|attr-source))$/;
const movesGit = /(^| )(-C|--git-dir|--work-tree)/;

/** The arguments of this process's parent, of its parent, and so on. */
export function* ancestors(): Generator<string[]> {
  let pid = process.ppid;
  for (let depth = 0; pid > 0 && depth < mostAncestors; depth += 1) {
    const ancestor = ifPossible(() => fromProc(pid)) ?? ifPossible(() => fromPs(pid));
    if (!ancestor) return;
    yield ancestor.argv;
    pid = ancestor.parent;
  }
}

/** If this is a call of git: its own options, and the words from the verb on. */
export function gitCommandIn([program = '', ...args]: string[]):
  | { options: string[]; words: string[] }
  | undefined {
  const [, isGit, verb] = /^(git)(?:-(.+))?$/.exec(path.basename(program)) ?? [];
  if (verb) return { options: [], words: [verb, ...args] };
  let index = 0;
  while (args[index]?.startsWith('-')) index += gitOptionWithValue.test(args[index] as string) ? 2 : 1;
  return isGit ? { options: args.slice(0, index), words: args.slice(index) } : undefined;
}

/** The folder that git was typed in. Nothing, if it was sent to this repository from another, as with `git -C`. */
export function callersFolder(top: string, env: NodeJS.ProcessEnv): string | undefined {
  let isUnderGit = false;
  for (const argv of ancestors()) {
    const command = gitCommandIn(argv);
    if (command?.options.some((option) => movesGit.test(option))) return undefined;
    // An alias is one git under another.
    if (isUnderGit && !command) break;
    isUnderGit ||= command !== undefined;
  }
  return path.resolve(top, env.GIT_PREFIX ?? '');
}

interface Ancestor {
  parent: number;
  argv: string[];
}

function fromProc(pid: number): Ancestor {
  const [, parent] = /^PPid:\t(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
  return { parent: Number(parent), argv: fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0') };
}

function fromPs(pid: number): Ancestor {
  const args = ['-ww', '-o', 'ppid=', '-o', 'args=', '-p', String(pid)];
  return parsePs(execFileSync('ps', args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] }));
}

/** `ps` joins the arguments with spaces, so git's own options are only told apart as far as a hook needs. */
export function parsePs(line: string): Ancestor {
  const [, parent, command = ''] = /^\s*(\d+) +(.*)/s.exec(line) ?? [];
  const [, options = '', verb, args = ''] =
    /^(?:\/.*?\/)?git( -.*?)?[ -](push|commit|merge)(\s.*|$)/s.exec(command) ?? [];
  const moved = movesGit.test(options) ? ['-C', '.'] : [];
  return { parent: Number(parent), argv: verb ? ['git', ...moved, verb, ...args.trim().split(' ')] : [] };
}
