import path from 'node:path';
import type { Assessment } from '../../check/assess.js';
import type { CommitBase } from '../../check/history/commit-base.js';
import type { Session } from '../../check/session.js';
import { readSettled } from '../../check/settled-text.js';
import { type GitPath, pathText, toGitPath } from '../../gate/change.js';
import { isGlob, matches } from '../../gate/exempt.js';
import { resolveCommit } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { fields } from '../../git/run.js';
import { mapLimited } from '../../platform/map-limited.js';
import type { FileDiff } from '../file-diff.js';
import type { Background } from '../prompt.js';
import { maskerOf } from '../secrets/index.js';
import { cut, longestFile } from './cut.js';

type Instructions = Background['instructions'];

const longestTotal = 3 * longestFile;

/**
 * The instruction files at the top and in each folder above a file shown. They are read as the parent has them,
 * or a range's BASE, so that a change cannot brief its own reviewer.
 */
export async function gatherInstructions(
  { git, history }: Session,
  { base: start, scope }: Assessment,
  fileDiffs: FileDiff[],
  warn: (warning: string) => void,
): Promise<(batch: FileDiff[]) => Instructions> {
  const base = scope.kind === 'range' ? await history.baseOf([await resolveCommit(git, scope.base)]) : start;
  const { instructions: patterns = [] } = start.policy.rules;
  const files = patterns.some(isGlob) ? await filesIn(git, base) : [];
  const masker = await maskerOf(git);

  const readFolder = async (folder: string): Promise<[string, Instructions]> => {
    const below = files.filter((name) => name.startsWith(folder));
    const names = patterns.flatMap((pattern) =>
      isGlob(pattern)
        ? below.filter((name) => name === folder + pattern || matches(pattern, name.slice(folder.length)))
        : folder + pattern,
    );
    const read = names.map(async (name) => {
      const text = await readSettled(git, base, name, warn);
      return text?.trim() ? [{ name, text: cut(masker.file(toGitPath(name), text), longestFile) }] : [];
    });
    return [folder, (await Promise.all(read)).flat()];
  };
  const byFolder = new Map(await mapLimited(foldersAbove(fileDiffs), readFolder));
  return (batch) => withinLimit(foldersAbove(batch).flatMap((folder) => byFolder.get(folder) ?? []));
}

/** The top comes first, and each folder before those in it. All but the top end in a slash. */
function foldersAbove(fileDiffs: FileDiff[]): string[] {
  const folders = new Set(['']);
  for (const file of fileDiffs.flatMap(({ item, from }) => [item.change.path, from.path])) {
    for (let name = path.posix.dirname(pathText(file)); name !== '.'; name = path.posix.dirname(name)) {
      folders.add(`${name}/`);
    }
  }
  return [...folders].sort();
}

/** With those that an unreviewed commit has deleted. */
async function filesIn(git: Git, { tree, debt }: CommitBase): Promise<string[]> {
  const { stdout } = await git.runOnObjects(['ls-tree', '-r', '-z', '--name-only', '--full-tree', tree]);
  const paths = [...(fields(stdout, '\0') as GitPath[]), ...debt.changes().map((change) => change.path)];
  return [...new Set(paths)].map(pathText);
}

/** A link or a copy is sent once. What there is no room for is still named. */
function withinLimit(all: Instructions): Instructions {
  let room = longestTotal;
  return all
    .filter(({ text }, index) => all.findIndex((other) => other.text === text) === index)
    .map(({ name, text }) => {
      const kept = cut(text, Math.max(0, room));
      room -= text.length;
      return { name, text: kept };
    });
}
