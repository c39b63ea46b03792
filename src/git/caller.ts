import path from 'node:path';
import { ancestors } from '../platform/programs/ancestors.js';

/* Git tells a hook little about the command that started it, so that is read from the processes above. */

const gitOptionWithValue = /^(-[Cc]|--(git-dir|work-tree|namespace|super-prefix|config-env|attr-source))$/;
const movesGit = /(^| )(-C|--git-dir|--work-tree)/;

/** The arguments of this process's parent, of its parent, and so on. */
export function callers(): Iterable<string[]> {
  return ancestors(splitPsLine);
}

/** If this is a call of git: its own options, and the words from the verb on. */
export function gitCommandIn([program = '', ...args]: string[]):
  | { options: string[]; words: string[] }
  | undefined {
  const [, isGit, verb] = /^(git)(?:-(.+?))?(?:\.exe)?$/i.exec(path.win32.basename(program)) ?? [];
  if (verb) return { options: [], words: [verb, ...args] };
  let index = 0;
  while (args[index]?.startsWith('-')) index += gitOptionWithValue.test(args[index] as string) ? 2 : 1;
  return isGit ? { options: args.slice(0, index), words: args.slice(index) } : undefined;
}

/** The folder that git was typed in. Nothing, if it was sent to this repository from another, as with `git -C`. */
export function callersFolder(top: string, env: NodeJS.ProcessEnv): string | undefined {
  let isUnderGit = false;
  for (const argv of callers()) {
    const command = gitCommandIn(argv);
    if (command?.options.some((option) => movesGit.test(option))) return undefined;
    // An alias is one git under another.
    if (isUnderGit && !command) break;
    isUnderGit ||= command !== undefined;
  }
  return path.resolve(top, env.GIT_PREFIX ?? '');
}

/** `ps` joins the arguments with spaces, so git's own options are only told apart as far as a hook needs. */
export function splitPsLine(line: string): string[] {
  const [, options = '', verb, args = ''] =
    /^(?:\/.*?\/)?git( -.*?)?[ -](push|commit|merge)(\s.*|$)/s.exec(line) ?? [];
  const moved = movesGit.test(options) ? ['-C', '.'] : [];
  return verb ? ['git', ...moved, verb, ...args.trim().split(' ')] : [];
}
