import path from 'node:path';
import { pathFrom } from '../shell/call.js';
import { Arguments } from '../shell/options.js';
import type { Gates } from './gates.js';
import type { GitCall } from './git-call.js';
import { argumentsOf } from './git-verbs.js';
import type { Target } from './protected.js';
import { as } from './writes.js';

/** The files that a call of git names and then writes. */
export function gitWritesOf({ verb, args }: GitCall): Target[] {
  const read = new Arguments(args, 'output= cached n|dry-run');
  const isRemoval = (verb === 'rm' || verb === 'mv') && !read.has('cached', 'dry-run');
  const removed = verb === 'mv' ? read.operands.slice(0, -1) : read.operands;
  return [...as('content', read.values('output')), ...as('tree', isRemoval ? removed : [])];
}

/** The shell commands that a call of git is told to run. */
export function scriptsOf(git: GitCall): string[] {
  const { verb, args } = git;
  if (verb === 'rebase') return argumentsOf(git).values('exec');
  return verb === 'bisect' && args[0] === 'run' ? [args.slice(1).join(' ')] : [];
}

/** Notes the repository or worktree that a call makes, for the rest of the line. */
export function foreseeRepository(git: GitCall, gates: Gates): void {
  if (!/^(init|clone|worktree)$/.test(git.verb)) return;
  const [first, second] = argumentsOf(git).operands;
  const at = (folder: string): string => pathFrom(git.cwd, folder);
  if (git.verb === 'init') gates.foresee(at(first ?? '.'));
  else if (git.verb === 'clone' && first) gates.foresee(at(second ?? path.basename(first, '.git')));
  else if (first === 'add' && second) gates.foresee(at(second), gates.of(git));
}
