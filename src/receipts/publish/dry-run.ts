import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ifPossible } from '../../state/files.js';

const mostAncestors = 32;
const gitOptionWithValue = /^(-[Cc]|--(git-dir|work-tree|namespace|super-prefix|config-env|attr-source))$/;
const pushOptionsWithValue = ['repo', 'receive-pack', 'exec', 'push-option', 'recurse-submodules'];

/**
 * Whether the push that started this hook is a dry run. Git does not say, so this reads the arguments
 * of the nearest `git push` above us. An alias needs no expanding: git starts what it stands for as a
 * process of its own.
 */
export function isDryRun(): boolean {
  let pid = process.ppid;
  for (let depth = 0; pid > 0 && depth < mostAncestors; depth += 1) {
    const ancestor = ifPossible(() => fromProc(pid)) ?? ifPossible(() => fromPs(pid));
    if (!ancestor) break;
    const args = pushArguments(ancestor.argv);
    if (args) return asksForDryRun(args);
    pid = ancestor.parent;
  }
  return false;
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

/** `ps` joins the arguments with spaces, so what lies between git and `push` cannot be told apart. */
export function parsePs(line: string): Ancestor {
  const [, parent, command = ''] = /^\s*(\d+) +(.*)/s.exec(line) ?? [];
  const [, args] = /^(?:\/.*?\/)?git(?: -.*?)?[ -]push(\s.*|$)/s.exec(command) ?? [];
  return {
    parent: Number(parent),
    argv: args === undefined ? [] : ['git', 'push', ...args.trim().split(' ')],
  };
}

/** What follows `push`, if this is a `git push`. */
export function pushArguments([program = '', ...args]: string[]): string[] | undefined {
  const name = path.basename(program);
  if (name === 'git-push') return args;
  let index = 0;
  while (args[index]?.startsWith('-')) index += gitOptionWithValue.test(args[index] as string) ? 2 : 1;
  return name === 'git' && args[index] === 'push' ? args.slice(index + 1) : undefined;
}

/** Git has accepted these arguments, so no abbreviation among them is ambiguous. The last word wins. */
export function asksForDryRun(args: string[]): boolean {
  let isDry = false;
  const rest = args.values();
  for (const arg of rest) {
    if (arg === '--' || arg === '--end-of-options') break;
    if (arg.startsWith('--')) {
      const name = arg.slice(2);
      if ('dry-run'.startsWith(name)) isDry = true;
      else if ('no-dry-run'.startsWith(name)) isDry = false;
      else if (pushOptionsWithValue.some((option) => option.startsWith(name))) rest.next();
    } else if (arg.startsWith('-')) {
      // In a bundle such as -fno, what follows the o is that option's value.
      if (/^-[^o]*n/.test(arg)) isDry = true;
      if (/^-[^o]*o$/.test(arg)) rest.next();
    }
  }
  return isDry;
}
