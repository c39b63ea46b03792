import { callers, gitCommandIn } from '../../git/caller.js';

const pushOptionsWithValue = ['repo', 'receive-pack', 'exec', 'push-option', 'recurse-submodules'];

/**
 * Whether the push that started this hook is a dry run. Git does not say, so this reads the arguments
 * of the nearest `git push` above us. An alias needs no expanding: git starts what it stands for as a
 * process of its own.
 */
export function isDryRun(): boolean {
  for (const argv of callers()) {
    const args = pushArguments(argv);
    if (args) return asksForDryRun(args);
  }
  return false;
}

/** What follows `push`, if this is a `git push`. */
export function pushArguments(argv: string[]): string[] | undefined {
  const [verb, ...args] = gitCommandIn(argv)?.words ?? [];
  return verb === 'push' ? args : undefined;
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
