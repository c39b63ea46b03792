import fs from 'node:fs';
import path from 'node:path';
import type { Git } from '../../git/git.js';
import { usageError } from '../../platform/errors.js';

export interface SigningKey {
  /** The git setting that names it. */
  setting: string;
  /** A file's name, or a public key whose private half an agent holds. */
  value: string;
}

export const ownSetting = 'review-gate.signingKey';

export const setKey = `git config ${ownSetting} ~/.ssh/id_ed25519`;

/** Our own setting leaves `user.signingKey` to someone who signs commits with GPG. */
export async function findKey(git: Git): Promise<SigningKey | undefined> {
  const own = await pathSetting(git, ownSetting);
  if (own) return { setting: ownSetting, value: own };
  const setting = 'user.signingKey';
  const value = await pathSetting(git, setting);
  return value && couldBeSsh(git, value) ? { setting, value } : undefined;
}

export async function requireKey(git: Git): Promise<SigningKey> {
  const key = await findKey(git);
  if (key) return key;
  throw usageError(
    'A receipt is signed with an SSH key, and this clone names none.',
    `Name yours, then try again:\n  ${setKey}`,
  );
}

export function isLiteral(value: string): boolean {
  return /^(key::|ssh-\S+ )/.test(value);
}

/** `--type=path` expands a leading `~`, as git does for its own signing settings. */
export async function pathSetting(git: Git, name: string): Promise<string | undefined> {
  const { stdout } = await git.run(['config', '--type=path', '--get', name], { allow: [1] });
  return stdout.toString().trim() || undefined;
}

/** GPG knows a key by an id, a name or an address. */
function couldBeSsh(git: Git, value: string): boolean {
  return isLiteral(value) || /[/\\]/.test(value) || fs.existsSync(path.resolve(git.place.cwd, value));
}
