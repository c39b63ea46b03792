import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import type { Repository } from '../../git/repository.js';
import { ifPossible } from '../../platform/errors.js';
import { relativeWithSlashes } from '../../platform/paths.js';
import { isWindows } from '../../platform/programs/environment.js';
import { listIfPresent, writeAtomic } from '../../state/files.js';
import { type HookSettings, hooksFolder } from '../../wiring/hook-settings.js';
import { defaultHooksFolder, pinFile, wiringFolder, wiringLayout } from '../../wiring/layout.js';
import { evictGuests, writeForwarders } from './forwarders.js';
import { configFile, configText, editConfig, quoted } from './local-config.js';
import { pinWorktrees, unpinWorktrees } from './worktree-pin.js';

/*
 * The wiring for git before 2.54. A file included at the end of the clone's config points
 * `core.hooksPath` at our forwarders. Installers write their own value further up, and read it back
 * without the includes, so they neither undo the pin nor notice it. Each worktree's own config includes
 * it again, which outranks whatever is added to the clone's later.
 */

// A condition that always holds. A plain `include.path` would join an [include] section further up.
const includeKey = 'includeIf.gitdir:**.path';

export async function addPin(session: Session, settings: HookSettings): Promise<void> {
  refreshPin(session, settings);
  const { commonDir } = session.repo;
  const isInWorktrees = await pinWorktrees(session);
  // Failing that, an empty section above the pin takes the next `git config include.path`.
  const needsSection = !isInWorktrees && !/^\s*\[include\]/im.test(configText(commonDir));
  if (!needsSection && configText(commonDir).trimEnd().endsWith(pinFile)) return;
  await dropInclude(session);
  if (needsSection) fs.appendFileSync(configFile(commonDir), '[include]\n');
  await editConfig(session, ['--add', includeKey, pinFile]);
}

/** Brings all that the pin points at up to date. It leaves the clone's config alone, so a hook may call it. */
export function refreshPin({ repo, git }: Session, { theirHooksPath }: HookSettings): void {
  const usual = defaultHooksFolder(repo.commonDir);
  const mainTop = mainWorktree(repo);
  const theirs =
    theirHooksPath === undefined
      ? usual
      : hooksFolder(theirHooksPath, { cwd: mainTop ?? repo.top, env: git.place.env });
  fs.mkdirSync(usual, { recursive: true });
  writeForwarders(repo.commonDir, theirs);
  writePinFiles(repo.commonDir, mainTop, detour(repo.commonDir, theirs));
}

export async function removePin(session: Session): Promise<void> {
  const { root, forwarders, guests } = wiringLayout(session.repo.commonDir);
  await unpinWorktrees(session);
  if (configText(session.repo.commonDir).includes('[include]\n[includeIf "gitdir:**"]')) {
    await editConfig(session, ['--remove-section', 'include']);
  }
  await dropInclude(session);
  evictGuests(session.repo.commonDir);
  for (const folder of [path.dirname(forwarders), guests, path.join(root, 'via'), path.join(root, 'hooks')]) {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

export function isPinned(commonDir: string): boolean {
  return configText(commonDir).includes(pinFile);
}

async function dropInclude(session: Session): Promise<void> {
  if (!isPinned(session.repo.commonDir)) return;
  await editConfig(session, ['--fixed-value', '--unset-all', includeKey, pinFile], [5]);
}

/**
 * A path to the forwarders that reads as a path to the project's own hooks. git-lfs does see the pin,
 * and will not install beside a foreign pre-push. But it drops `via/..` from the text, where the system
 * follows the link. So it installs where it always did.
 */
function detour(commonDir: string, theirs: string): string {
  const { root, forwarders } = wiringLayout(commonDir);
  const link = (name: string, target: string): void => {
    const [file, relative] = [path.join(root, name), relativeWithSlashes(root, target)];
    if (ifPossible(() => fs.readlinkSync(file)) === relative) return;
    fs.rmSync(file, { recursive: true, force: true });
    fs.symlinkSync(relative, file);
  };
  const direct = `${wiringFolder}/${relativeWithSlashes(root, forwarders)}`;
  // Windows drops it from the text too, and git would then pass the gate by.
  if (isWindows) return direct;
  const linked = ifPossible(() => {
    link('via', forwarders);
    link('hooks', theirs);
    return `${wiringFolder}/via/../hooks`;
  });
  return linked ?? direct;
}

/**
 * Only an absolute path is right from every worktree, so that holds while the repository stays where it
 * is. After a move the main worktree, and any that moved along, falls back on a relative one, and its next
 * hook pins again.
 */
function writePinFiles(commonDir: string, mainTop: string | undefined, hooksPath: string): void {
  const write = (name: string, text: string): void =>
    writeAtomic(path.join(commonDir, wiringFolder, name), text);
  const pinTo = (gitDir: string): string => `[core]\n\thooksPath = ${quoted(`${gitDir}/${hooksPath}`)}\n`;
  const include = (pattern: string, file: string): string =>
    `[includeIf ${quoted(`gitdir:${pattern}`)}]\n\tpath = ${file}\n`;
  const literal = (name: string): string => name.replace(/[\\*?[]/g, '\\$&');

  write('absolute.config', pinTo(commonDir));
  if (mainTop) write('relative.config', pinTo(relativeWithSlashes(mainTop, commonDir)));
  const linked = linkedWorktrees(commonDir).map(({ name, top }) => {
    const wayBack = relativeWithSlashes(top, commonDir);
    write(`linked/${name}`, pinTo(wayBack));
    // Git passes over an include that it cannot find, so this one counts only while the way back is right.
    const wayThere = relativeWithSlashes(path.join(commonDir, wiringFolder), top);
    return include(
      `**/worktrees/${literal(name)}`,
      quoted(`${wayThere}/${wayBack}/${wiringFolder}/linked/${name}`),
    );
  });
  write(
    'pin.config',
    include(`**/${literal(path.basename(commonDir))}`, 'relative.config') +
      linked.join('') +
      include(literal(commonDir), 'absolute.config') +
      include(`${literal(commonDir)}/worktrees/`, 'absolute.config'),
  );
}

function mainWorktree({ top, hasWorktree, gitDir, commonDir }: Repository): string | undefined {
  if (hasWorktree && gitDir === commonDir) return top;
  return path.basename(commonDir) === '.git' ? path.dirname(commonDir) : undefined;
}

function linkedWorktrees(commonDir: string): { name: string; top: string }[] {
  const folder = path.join(commonDir, 'worktrees');
  return listIfPresent(folder).flatMap((name) => {
    const link = ifPossible(() => fs.readFileSync(path.join(folder, name, 'gitdir'), 'utf8').trimEnd());
    return link ? { name, top: path.dirname(path.resolve(folder, name, link)) } : [];
  });
}
