import { spawnSync } from 'node:child_process';
import { writeResult } from '../platform/process.js';
import { gitProgram, shCommand } from '../platform/programs/system.js';

/** Asks a person. Enter alone, Ctrl-C and the end of input all mean no. */
export async function askYesOrNo(message: string): Promise<boolean> {
  const { confirm } = await import('@clack/prompts');
  return (await confirm({ message, initialValue: false })) === true;
}

/** Shows text through git's pager, unless it fits on the screen. */
export function page(text: string): void {
  const fits = text.split('\n').length < (process.stdout.rows || Number.POSITIVE_INFINITY);
  if (!fits) {
    const pager =
      spawnSync(gitProgram(process.env), ['var', 'GIT_PAGER'], { encoding: 'utf8' }).stdout?.trim() || 'cat';
    const env = { LESS: 'FRX', ...process.env };
    const [shell, ...args] = shCommand(pager, process.env);
    const { status } = spawnSync(shell, args, {
      input: text,
      stdio: ['pipe', 'inherit', 'ignore'],
      env,
    });
    if (status === 0) return;
  }
  writeResult(text);
}
