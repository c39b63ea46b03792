import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import type { Repository } from '../../git/repository.js';
import { ifPossible } from '../../platform/errors.js';
import { writeAtomic } from '../../state/files.js';
import { type HookSettings, hooksFolder } from '../../wiring/hook-settings.js';
import { defaultHooksFolder, wiringFolder, wiringLayout } from '../../wiring/layout.js';
import { evictGuests, writeForwarders } from './forwarders.js';
import { configText, editConfig, quoted } from './local-config.js';

/*
 * The wiring for git before 2.54. A file included at the end of the clone's config points
 * `core.hooksPath` at our forwarders. Installers write their own value further up, and read it back
 * without the includes, so they neither undo the pin nor notice it.
 */

// A condition that always holds. A plain `include.path` would join an [include] section further up.
const includeKey = 'includeIf.gitdir:**.path';
const included = `${wiringFolder}/pin.config`;

export async function addPin(session: Session, settings: HookSettings): Promise<void> {
  refreshPin(session, settings);
  const { commonDir } = session.repo;
  if (configText(commonDir).trimEnd().endsWith(included)) return;
  await dropInclude(session);
  await editConfig(session, ['--add', includeKey, included]);
}

/** Brings all that the pin points at up to date. It leaves the clone's config alone, so a hook may call it. */
export function refreshPin({ repo, git }: Session, { theirHooksPath }: HookSettings): void {
  const { stamp, theirFolder } = wiringLayout(repo.commonDir);
  const usual = defaultHooksFolder(repo.commonDir);
  const mainTop = mainWorktree(repo);
  const theirs =
    theirHooksPath === undefined
      ? usual
      : hooksFolder(theirHooksPath, { cwd: mainTop ?? repo.top, env: git.place.env });
  fs.mkdirSync(usual, { recursive: true });
  writeForwarders(repo.commonDir, theirs);
  writePinFiles(repo.commonDir, mainTop, detour(repo.commonDir, theirs));
  // With no key on its first line, the next hook asks git again. It finds this answer, and so no change.
  writeAtomic(theirFolder, `\n${theirHooksPath?.replace(/^~(?=\/)/, git.place.env.HOME ?? '') ?? ''}\n`);
  writeAtomic(stamp, `${repo.commonDir}\n`);
}

export async function removePin(session: Session): Promise<void> {
  const { root, forwarders, guests } = wiringLayout(session.repo.commonDir);
  await dropInclude(session);
  evictGuests(session.repo.commonDir);
  for (const folder of [path.dirname(forwarders), guests, path.join(root, 'via'), path.join(root, 'hooks')]) {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

export function isPinned(commonDir: string): boolean {
  return configText(commonDir).includes(included);
}

async function dropInclude(session: Session): Promise<void> {
  if (!isPinned(session.repo.commonDir)) return;
  await editConfig(session, ['--fixed-value', '--unset-all', includeKey, included], [5]);
}

/**
 * A path to the forwarders that reads as a path to the project's own hooks. git-lfs does see the pin,
 * and will not install beside a foreign pre-push. But it drops `via/..` from the text, where the system
 * follows the link. So it installs where it always did.
 */
function detour(commonDir: string, theirs: string): string {
  const { root, forwarders } = wiringLayout(commonDir);
  const link = (name: string, target: string): void => {
    const [file, relative] = [path.join(root, name), path.relative(root, target)];
    if (ifPossible(() => fs.readlinkSync(file)) === relative) return;
    fs.rmSync(file, { recursive: true, force: true });
    fs.symlinkSync(relative, file);
  };
  const linked = ifPossible(() => {
    link('via', forwarders);
    link('hooks', theirs);
    return 'via/../hooks';
  });
  return `${wiringFolder}/${linked ?? path.relative(root, forwarders)}`;
}

/**
 * Only an absolute path is right from every worktree, so that holds while the repository stays where it
 * is. After a move the main worktree falls back on a relative one, and its next hook pins again.
 */
function writePinFiles(commonDir: string, mainTop: string | undefined, hooksPath: string): void {
  const write = (name: string, text: string): void =>
    writeAtomic(path.join(commonDir, wiringFolder, name), text);
  const pinTo = (gitDir: string): string => `[core]\n\thooksPath = ${quoted(`${gitDir}/${hooksPath}`)}\n`;
  const include = (pattern: string, file: string): string =>
    `[includeIf ${quoted(`gitdir:${pattern}`)}]\n\tpath = ${file}\n`;
  const literal = (name: string): string => name.replace(/[\\*?[]/g, '\\$&');

  write('absolute.config', pinTo(commonDir));
  if (mainTop) write('relative.config', pinTo(path.relative(mainTop, commonDir)));
  write(
    'pin.config',
    include(`**/${literal(path.basename(commonDir))}`, 'relative.config') +
      include(literal(commonDir), 'absolute.config') +
      include(`${literal(commonDir)}/worktrees/`, 'absolute.config'),
  );
}

function mainWorktree({ top, hasWorktree, gitDir, commonDir }: Repository): string | undefined {
  if (hasWorktree && gitDir === commonDir) return top;
  return path.basename(commonDir) === '.git' ? path.dirname(commonDir) : undefined;
}
