import path from 'node:path';
import { isInstalled, isOff } from '../../state/installation.js';
import { stateLayout } from '../../state/layout.js';
import { pathFrom, type Setting, unknown } from '../shell/call.js';
import { foldersAround, foldersOf, type GitFolders, realPath } from '../shell/folders.js';
import { Budget } from '../shell/limits.js';

/** A repository where the gate is installed and on. */
export type Gate = GitFolders;

/** Tells which gate, if any, holds in a place. It starts no git. */
export class Gates {
  /** The one where the agent is at work. It also stands in for a place that cannot be told. */
  readonly own: Gate | undefined;
  readonly budget = new Budget();
  private readonly foreseen = new Map<string, Gate | undefined>();

  constructor(
    cwd: string,
    readonly env: NodeJS.ProcessEnv,
  ) {
    this.own = gated(foldersAround(realPath(path.resolve(cwd))));
  }

  at(file: string): Gate | undefined {
    const real = settled(file);
    this.budget.spend('steps along paths', file.split('/').length);
    for (let folder = real; this.foreseen.size > 0; folder = path.dirname(folder)) {
      if (this.foreseen.has(folder)) return this.foreseen.get(folder);
      if (folder === path.dirname(folder)) break;
    }
    return real.startsWith(unknown) ? this.own : gated(foldersAround(real));
  }

  /** The one that git would work in. */
  of({ cwd, env }: Setting): Gate | undefined {
    const { GIT_DIR } = { ...this.env, ...env };
    if (!GIT_DIR) return this.at(cwd);
    const gitDir = settled(pathFrom(cwd, GIT_DIR));
    return gitDir.startsWith(unknown) ? this.own : gated(foldersOf(gitDir));
  }

  /** Notes a repository, or a worktree of `gate`, that an earlier part of the line makes. */
  foresee(folder: string, gate?: Gate): void {
    const real = settled(folder);
    const isThere = !real.startsWith(unknown) && foldersOf(path.join(real, '.git'));
    if (!isThere) this.foreseen.set(real, gate);
  }
}

function settled(file: string): string {
  if (!file.startsWith(unknown)) return realPath(file);
  // The parent of a folder that cannot be told cannot be told either.
  const tidy = path.join(file.slice(0, 4096), '.');
  return tidy.startsWith(unknown) ? tidy : unknown;
}

function gated(folders: GitFolders | undefined): Gate | undefined {
  const layout = folders && stateLayout(folders.commonDir);
  return layout && isInstalled(layout) && !isOff(layout) ? folders : undefined;
}
