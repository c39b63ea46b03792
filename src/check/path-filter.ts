import fs from 'node:fs';
import path from 'node:path';
import { type GitPath, pathText, toGitPath } from '../gate/change.js';
import { usageError } from '../platform/errors.js';
import type { Session } from './session.js';
import type { Work } from './work.js';

/** Selects the files at or under the paths that a user typed. A path that names nothing is an error. */
export function pathFilter(session: Session, work: Work, typed: string[]): (path: GitPath) => boolean {
  if (typed.length === 0) return () => true;
  const changed = [...work.changes, ...work.base.debt.changes()].map((change) => change.path);
  const selectors = typed.map((name) => {
    const relative = pathText(fromTop(session, name));
    const selects = (file: GitPath): boolean =>
      relative === '' || `${pathText(file)}/`.startsWith(`${relative}/`);
    if (relative.split(path.sep)[0] === '..') throw usageError(`"${name}" is outside the repository.`);
    if (!changed.some(selects) && !fs.existsSync(path.join(session.repo.top, relative))) {
      throw usageError(`"${name}" is neither a file nor a change.`, 'Paths count from the current folder.');
    }
    return selects;
  });
  return (file) => selectors.some((selects) => selects(file));
}

/** A path that a user typed, from the top of the repository. */
export function fromTop({ repo, cwd }: Session, name: string): GitPath {
  return toGitPath(path.relative(repo.top, path.resolve(fs.realpathSync(cwd), name)));
}
