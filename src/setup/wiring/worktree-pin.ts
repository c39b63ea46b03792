import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { ifPossible } from '../../platform/errors.js';
import { listIfPresent, mark, writeAtomic } from '../../state/files.js';
import { pinFile, wiringLayout } from '../../wiring/layout.js';
import { editConfig, userText } from './local-config.js';

const extension = 'extensions.worktreeConfig';

// `git worktree add` copies the file, so the same text has to serve the main worktree and a linked one.
const includes = `[includeIf "gitdir:**"]
\tpath = ${pinFile}
[includeIf "gitdir:**/worktrees/*"]
\tpath = ../../${pinFile}
`;

// With this above the pin, that is where `git config --worktree core.hooksPath` writes.
const coreSection = '[core]\n';

/** Ends each worktree's own config with the pin. Returns whether git reads those files. */
export async function pinWorktrees(session: Session): Promise<boolean> {
  const { commonDir } = session.repo;
  for (const file of worktreeConfigs(commonDir)) {
    const own = withoutPin(file).replace(/[^\n]$/, '$&\n');
    write(file, own + (/^\s*\[core\]/im.test(own) ? '' : coreSection) + includes);
  }
  if (await isSet(session, extension)) return true;
  // Under the extension, these two would hold in linked worktrees too, and break them.
  const { code } = await editConfig(session, ['--get', 'core.worktree'], [1]);
  if (code === 0 || (await isSet(session, 'core.bare'))) return false;
  mark(wiringLayout(commonDir).ownsWorktreeConfig);
  await editConfig(session, [extension, 'true']);
  return true;
}

/** The extension stays on if a worktree has come to have settings of its own. */
export async function unpinWorktrees(session: Session): Promise<void> {
  const { commonDir } = session.repo;
  const files = worktreeConfigs(commonDir);
  for (const file of files) write(file, withoutPin(file));
  const { ownsWorktreeConfig } = wiringLayout(commonDir);
  if (fs.existsSync(ownsWorktreeConfig) && !files.some(userText)) {
    await editConfig(session, ['--unset', extension], [5]);
  }
  fs.rmSync(ownsWorktreeConfig, { force: true });
}

function worktreeConfigs(commonDir: string): string[] {
  const linked = path.join(commonDir, 'worktrees');
  return [commonDir, ...listIfPresent(linked).map((name) => path.join(linked, name))]
    .filter((gitDir) => fs.existsSync(path.join(gitDir, 'HEAD')))
    .map((gitDir) => path.join(gitDir, 'config.worktree'));
}

function withoutPin(file: string): string {
  return userText(file)
    .replace(coreSection + includes, '')
    .replace(includes, '');
}

function write(file: string, text: string): void {
  if (text === userText(file)) return;
  if (text === '') fs.rmSync(file);
  else writeAtomic(file, Buffer.from(text, 'latin1'), { mode: ifPossible(() => fs.statSync(file).mode) });
}

async function isSet(session: Session, key: string): Promise<boolean> {
  const { stdout } = await editConfig(session, ['--type=bool', '--get', key], [1]);
  return stdout.toString().trim() === 'true';
}
