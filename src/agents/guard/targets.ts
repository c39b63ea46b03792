import path from 'node:path';
import { pathFrom, unknown } from '../shell/call.js';
import type { Gates } from './gates.js';
import type { Rule } from './offence.js';
import type { ProtectedFiles, Target } from './protected.js';

/** The first rule that these writes would break. Their paths are as typed in `cwd`. */
export async function ruleOfWrites(
  targets: Target[],
  cwd: string,
  files: ProtectedFiles,
): Promise<Rule | undefined> {
  for (const { path: typed, reach } of targets) {
    for (const file of await filesNamedBy(pathFrom(cwd, typed), files.gates)) {
      const rule = files.ruleFor({ path: file, reach });
      if (rule) return rule;
    }
  }
  return undefined;
}

async function filesNamedBy(typed: string, gates: Gates): Promise<string[]> {
  const file = typed.startsWith(unknown) ? guess(typed, gates) : typed;
  if (!file || /^\/dev\/\w+$/.test(file)) return [];
  // Anywhere else, a name that cannot be told is most likely an ordinary file's.
  const glob = file.includes('/.git/hooks/') ? file.replaceAll(unknown, '*') : file;
  if (!/[*?[]/.test(glob)) return [file];
  const { expandGlob } = await import('./globs.js');
  return [file, ...expandGlob(glob, gates.budget)];
}

/** `$ROOT/.git/hooks/pre-commit` gives itself away, whatever `$ROOT` is. */
function guess(typed: string, { own }: Gates): string | undefined {
  const tail = /\/\.git\/((?:hooks|review-gate)\b.*)/s.exec(typed)?.[1];
  return own && tail && path.join(own.commonDir, tail);
}
