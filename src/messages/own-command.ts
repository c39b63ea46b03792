import fs from 'node:fs';
import path from 'node:path';
import { findProgram } from '../review/reviewers/find-program.js';
import type { StateLayout } from '../state/layout.js';
import { shellWord } from '../text/words.js';

/** How to call review-gate from the user's shell, in any folder. */
export function ownCommand({ layout, env }: { layout: StateLayout; env: NodeJS.ProcessEnv }): string {
  // npx and package scripts put these folders on PATH only for as long as they run.
  const lasting = (env.PATH ?? '').split(path.delimiter).filter((folder) => !folder.includes('node_modules'));
  if (findProgram('review-gate', '/', { PATH: lasting.join(path.delimiter) })) return 'review-gate';
  const installed = path.join(layout.bin, 'review-gate');
  return shellWord(fs.existsSync(installed) ? installed : path.join(import.meta.dirname, 'cli.cjs'));
}
