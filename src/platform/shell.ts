import { withSlashes } from './paths.js';
import { isWindows } from './programs/environment.js';
import { shellWord } from './words.js';

/** How to write a command that the user is to type. */
export interface Shell {
  word(text: string): string;
  /** Starts our command, which is there as a script for Node, and perhaps behind a launcher in `sh`. */
  program(script: string, launcher?: string): string;
  inTurn(...commands: string[]): string;
  /** Runs a command elsewhere, and leaves the user where they were. */
  inFolder(folder: string, command: string): string;
  /** For a command that does the same in any folder of the worktree. */
  withVariable(name: string, value: string, command: string): string;
}

const posix: Shell = {
  word: shellWord,
  program: (script, launcher = script) => shellWord(launcher),
  inTurn: (...commands) => commands.join(' && '),
  inFolder: (folder, command) => `(cd ${shellWord(folder)} && ${command})`,
  withVariable: (name, value, command) => `${name}=${shellWord(value)} ${command}`,
};

/** What PowerShell 5.1 and Git Bash both take. Git runs a hook in its own `sh`, which hides the one that the user has. */
const portable: Shell = {
  word: portableWord,
  program: (script) => `node ${portableWord(withSlashes(script))}`,
  inTurn: (...commands) => commands.join('; '),
  inFolder: (folder, command) => `pushd ${portableWord(folder)}; ${command}; popd`,
  withVariable: (name, value, command) =>
    `git -c 'alias.env=!env' env ${portableWord(`${name}=${withSlashes(value)}`)} ${command}`,
};

export function usersShell(env: NodeJS.ProcessEnv = process.env): Shell {
  return isWindows || env.SHELL?.endsWith('/pwsh') ? portable : posix;
}

/** The language of an agent's one shell tool. */
export const agentsDialect: 'posix' | 'powershell' = isWindows ? 'powershell' : 'posix';

/** PowerShell takes curly quotes for straight ones. No spelling of a word with both `'` and `$` suits bash as well. */
function portableWord(word: string): string {
  if (/^[\w+=:./-]+$/.test(word)) return word;
  if (!/[$`"!\\\u201c-\u201e]/.test(word)) return `"${word}"`;
  return `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
}
