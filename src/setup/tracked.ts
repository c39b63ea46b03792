import { simpleGit } from 'simple-git';
import type { Session } from '../check/session.js';
import { modes } from '../gate/change.js';
import { homeFolder, variable } from '../platform/programs/environment.js';

export interface Tracked {
  paths: string[];
  submodules: string[];
}

export async function listTracked({ repo, env }: Session): Promise<Tracked> {
  // simple-git strips or refuses most of git's variables, so it is given the few that it needs.
  const whereabouts = { GIT_DIR: repo.gitDir, GIT_WORK_TREE: repo.top };
  const listing = await simpleGit(repo.top, { allowEnvironment: Object.keys(whereabouts) })
    .env({ PATH: variable(env, 'PATH'), HOME: homeFolder(env), ...whereabouts })
    .raw(['ls-files', '--stage', '-z']);
  const entries = [...listing.matchAll(/(\d+) [^\t]*\t([^\0]*)\0/g)].map(([, mode, path = '']) => ({
    mode,
    path,
  }));
  return {
    paths: entries.map(({ path }) => path),
    submodules: [...new Set(entries.filter(({ mode }) => mode === modes.gitlink).map(({ path }) => path))],
  };
}
