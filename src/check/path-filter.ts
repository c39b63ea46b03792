import fs from 'node:fs';
import path from 'node:path';
import { type GitPath, pathText } from '../gate/change.js';
import { usageError } from '../platform/errors.js';
import type { Session } from './session.js';
import type { Work } from './work.js';

/** Selects the files at or under the paths that a user typed. A path that names nothing is an error. */
export function pathFilter({ repo, cwd }: Session, work: Work, typed: string[]): (path: GitPath) => boolean {
  if (typed.length === 0) return () => true;
  const changed = [...work.changes, ...work.base.debt.changes()].map((change) => change.path);
  const selectors = typed.map((name) => {
    const absolute = path.resolve(fs.realpathSync(cwd), name);
    const relative = path.relative(repo.top, absolute);
    const selects = (file: GitPath): boolean =>
      relative === '' || `${pathText(file)}/`.startsWith(`${relative}/`);
    if (relative.split(path.sep)[0] === '..') throw usageError(`"${name}" is outside the repository.`);
    if (!changed.some(selects) && !fs.existsSync(absolute)) {
      throw usageError(`"${name}" is neither a file nor a change.`, 'Paths count from the current folder.');
    }
    return selects;
  });
  return (file) => selectors.some((selects) => selects(file));
}
