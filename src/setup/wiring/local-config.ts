import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { type GitResult, runGit } from '../../git/run.js';

/** Runs `git config` on the config that all worktrees share. `allow` are the exits that mean "was not there". */
export function editConfig({ git, repo }: Session, args: string[], allow: number[] = []): Promise<GitResult> {
  return runGit(['config', '--file', configFile(repo.commonDir), ...args], git.place, { allow });
}

export function configText(commonDir: string): string {
  return fs.readFileSync(configFile(commonDir), 'utf8');
}

/** A value or a subsection's name, as git's config files spell it. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

export function configFile(commonDir: string): string {
  return path.join(commonDir, 'config');
}

/** A file that we add to, at one character per byte, so that the user's own lines come through in any encoding. */
export function userText(file: string): string {
  return fs.existsSync(file) ? fs.readFileSync(file, 'latin1') : '';
}
