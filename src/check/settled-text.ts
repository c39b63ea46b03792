import path from 'node:path';
import type { FileVersion } from '../gate/change.js';
import { hasBlob, isRegularFile, modeOf, modes, oidOf, pathText, toGitPath } from '../gate/change.js';
import { isExemptVersion } from '../gate/exempt.js';
import { policyFile } from '../gate/policy.js';
import { textOf } from '../gate/text.js';
import type { Git } from '../git/git.js';
import type { CommitBase } from './history/commit-base.js';
import { settledVersion } from './history/commit-base.js';
import { Withholding } from './withheld.js';

/**
 * A file's text in the parent, short of any debt. One link is followed, as in `AGENTS.md -> CLAUDE.md`, unless it
 * leads to an exempt file: anyone could brief the reviewer by editing that.
 */
export async function readSettled(
  git: Git,
  base: CommitBase,
  name: string,
  warn?: (warning: string) => void,
): Promise<string | undefined> {
  const file = await settledFile(git, base, name);
  const link = modeOf(file.version) === modes.symlink ? await readText(git, base, file) : undefined;
  if (link === undefined) return readText(git, base, file);

  const target = await settledFile(git, base, path.posix.join(name, '..', link));
  if (!isRegularFile(target.version)) return undefined;
  if (!isExemptVersion(target.path, target.version, base.policy.rules)) return readText(git, base, target);
  const where = pathText(target.path);
  warn?.(
    `${name} was not sent: it links to ${where}, which needs no review. Add that to "instructions" in ${policyFile}.`,
  );
  return undefined;
}

async function settledFile(git: Git, base: CommitBase, name: string): Promise<FileVersion> {
  const file = toGitPath(name);
  return { path: file, version: await settledVersion(git, base, file) };
}

async function readText(git: Git, base: CommitBase, file: FileVersion): Promise<string | undefined> {
  if (!hasBlob(file.version) || (await new Withholding(git, base.parents).of(file, false))) return undefined;
  return textOf(file.path, (await git.read(oidOf(file.version))).content);
}
