import fs from 'node:fs';
import path from 'node:path';
import { type GitPath, pathText, toGitPath } from '../gate/change.js';
import { fields } from '../git/run.js';
import { ifPossible, usageError } from '../platform/errors.js';
import { relativeWithSlashes, resolveTyped } from '../platform/paths.js';
import type { Session } from './session.js';
import type { Work } from './work.js';

type Filter = (file: GitPath) => boolean;

/** Selects the files at or under the paths that a user typed. A path that names nothing git knows is an error. */
export async function pathFilter(session: Session, work: Work, typed: string[]): Promise<Filter> {
  if (typed.length === 0) return () => true;
  const changed = [...work.changes, ...work.base.debt.changes()].map((change) => change.path);
  const keyOf = await nameKeys(session);
  const filters: Filter[] = [];
  let known: GitPath[] | undefined;
  for (const name of typed) {
    const target = fromTop(session, name);
    if (target === '') return () => true;
    if (isOutside(target)) throw usageError(`"${name}" is outside the repository.`);
    const wanted = keyOf(target);
    const selects: Filter = (file) => keyOf(file).startsWith(wanted);
    filters.push(selects);
    if (changed.some(selects)) continue;
    known ??= await knownFiles(session);
    if (!known.some(selects)) throw unknownPath(session, name);
  }
  return (file) => filters.some((selects) => selects(file));
}

/** A path that a user typed, from the top of the repository. Like git, it follows links only as far as the top. */
export function fromTop({ repo, cwd }: Session, name: string): GitPath {
  const file = resolveTyped(fs.realpathSync.native(cwd), name);
  const plain = relativeWithSlashes(repo.top, file);
  if (!isOutside(plain)) return toGitPath(plain);
  const realTop = fs.realpathSync.native(repo.top);
  const top = foldersDownTo(file).find(
    (folder) => ifPossible(() => fs.realpathSync.native(folder)) === realTop,
  );
  return toGitPath(top ? relativeWithSlashes(top, file) : plain);
}

/** On Windows, the way to another drive is absolute. */
function isOutside(relative: string): boolean {
  return `${relative}/`.startsWith('../') || path.isAbsolute(relative);
}

function foldersDownTo(file: string): string[] {
  const parent = path.dirname(file);
  return parent === file ? [file] : [...foldersDownTo(parent), file];
}

/** Gives the same key to the names that git has found this file system to take for one. */
async function nameKeys({ git }: Session): Promise<(file: GitPath) => string> {
  const question = ['config', '--type=bool', '--get-regexp', '^core\\.(ignorecase|precomposeunicode)$'];
  const lines = fields((await git.run(question, { allow: [1] })).stdout, '\n');
  const { 'core.ignorecase': ignoresCase, 'core.precomposeunicode': composes } = Object.fromEntries(
    lines.map((line) => line.split(' ')),
  );
  return (file) => {
    const name = composes === 'true' ? pathText(file).normalize() : pathText(file);
    return `${ignoresCase === 'true' ? name.toLowerCase() : name}/`;
  };
}

async function knownFiles({ git }: Session): Promise<GitPath[]> {
  const { stdout } = await git.run(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  return fields(stdout, '\0') as GitPath[];
}

function unknownPath({ cwd }: Session, name: string): Error {
  if (!fs.existsSync(resolveTyped(cwd, name))) {
    return usageError(`"${name}" is neither a file nor a change.`, 'Paths count from the current folder.');
  }
  return usageError(
    `"${name}" holds no file that git knows.`,
    'It may be ignored or empty, or lie behind a link or in a submodule.',
  );
}
