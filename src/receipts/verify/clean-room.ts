import fs from 'node:fs';
import path from 'node:path';
import { type Place, type Session, withSession } from '../../check/session.js';
import type { Git } from '../../git/git.js';
import { type GitPlace, runGit } from '../../git/run.js';
import { makeScratch } from '../../platform/scratch.js';
import { stateLayout } from '../../state/layout.js';
import { isShallow, shallowFile } from './shallow.js';

/** Opens a repository without reading or writing the gate's state in it. */
export async function withoutState<Result>(
  place: Place,
  work: (git: Git) => Promise<Result>,
): Promise<Result> {
  const scratch = await makeScratch();
  try {
    const options = { cwd: place.cwd, env: place.env, network: true, layout: stateLayout(scratch.path) };
    return await withSession(options, ({ git }: Session) => work(git));
  } finally {
    scratch.remove();
  }
}

/**
 * An empty repository that borrows the clone's objects, and lasts as long as `git`. The verdict is
 * reached there, because a setting or a checked-out .gitattributes can change what git calls a clean
 * merge. It has no config, no refs, and the attributes of BASE.
 */
export async function makeCleanRoom(git: Git, base: string): Promise<GitPlace> {
  const cwd = fs.mkdtempSync(path.join(git.scratch.path, 'room-'));
  const { GIT_OBJECT_DIRECTORY: fetched, GIT_ALTERNATE_OBJECT_DIRECTORIES: stores } = git.place.env;
  const inherited = Object.entries(git.place.env).filter(([name]) => !/^GIT_(?!EXEC_PATH$)/.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    GIT_CONFIG_NOSYSTEM: '1',
    // Git knows this name on Windows too, where it rejects `os.devNull`.
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_ATTR_NOSYSTEM: '1',
    // Git looks for the user's attributes under this.
    XDG_CONFIG_HOME: path.join(cwd, '.git'),
    GIT_ALTERNATE_OBJECT_DIRECTORIES: stores,
  };
  const room = { cwd, env };
  await runGit(['init', '--quiet', '--template=', `--object-format=${git.repo.hash}`], room);
  fs.writeFileSync(path.join(cwd, '.git/objects/info/alternates'), `${fetched}\n`);
  if (isShallow(git.repo)) fs.copyFileSync(shallowFile(git.repo), path.join(cwd, '.git/shallow'));
  // Exit 1 says that there are none.
  await runGit(['checkout', '--quiet', base, '--', ':(glob)**/.gitattributes'], room, { allow: [1] });
  return room;
}
