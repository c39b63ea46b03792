import path from 'node:path';
import { isRegularFile, modeOf, modes, oidOf, toGitPath } from '../gate/change.js';
import { textOf } from '../gate/text.js';
import type { Git } from '../git/git.js';
import type { CommitBase } from './history/commit-base.js';
import { settledVersion } from './history/commit-base.js';
import { Withholding } from './withheld.js';

/** A file's text in the parent, short of any debt. One link is followed, as in `AGENTS.md -> CLAUDE.md`. */
export async function readSettled(
  git: Git,
  base: CommitBase,
  name: string,
  follow = true,
): Promise<string | undefined> {
  const file = toGitPath(name);
  const version = await settledVersion(git, base, file);
  const isLink = follow && modeOf(version) === modes.symlink;
  if (!(isLink || isRegularFile(version))) return undefined;
  if (await new Withholding(git, base.parents).of({ path: file, version }, false)) return undefined;
  const text = textOf(file, (await git.read(oidOf(version))).content);
  return isLink && text ? readSettled(git, base, path.posix.join(name, '..', text), false) : text;
}
