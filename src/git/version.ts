import { unavailableError } from '../platform/errors.js';
import { type GitPlace, runGit } from './run.js';

export type GitVersion = [major: number, minor: number];

const oldestSupported: GitVersion = [2, 39];

/** The version of git on PATH. One that is too old is an error. */
export async function supportedGitVersion(place: GitPlace): Promise<GitVersion> {
  const { stdout } = await runGit(['--version'], place);
  const [, major, minor] = /(\d+)\.(\d+)/.exec(stdout.toString()) ?? [];
  const version: GitVersion = [Number(major), Number(minor)];
  if (isAtLeast(version, oldestSupported)) return version;
  throw unavailableError(
    `${stdout.toString().trim()} is too old.`,
    `Install git ${oldestSupported.join('.')} or later.`,
  );
}

export function isAtLeast([major, minor]: GitVersion, [leastMajor, leastMinor]: GitVersion): boolean {
  return major > leastMajor || (major === leastMajor && minor >= leastMinor);
}
