import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { ifPossible } from '../platform/errors.js';
import type { Git } from './git.js';
import type { Repository } from './repository.js';

/** The URL that each remote is fetched from, by its name. */
export async function fetchUrls(git: Git): Promise<Map<string, string>> {
  const listing = (await git.run(['remote', '--verbose'])).stdout.toString();
  return new Map(
    [...listing.matchAll(/^(.+)\t(.+) \(fetch\)/gm)].map(([, name = '', url = '']) => [name, url]),
  );
}

/**
 * Whether a URL leads to another clone on this disk, where work is made, and not to a bare repository, where it
 * is published. A folder that is gone counts as a clone, unless it is named as bare ones are.
 */
export function isLocalClone(url: string, top: string): boolean {
  const isPath = url.startsWith('file://') || path.isAbsolute(url) || !/^[^/]+:/.test(url);
  if (!isPath) return false;
  const folder = path.resolve(top, url.startsWith('file://') ? fileURLToPath(url) : url);
  const found = [folder, `${folder}.git`].find((name) => fs.existsSync(name));
  if (!found) return !/[^/\\]\.git$/.test(folder);
  const config = path.join(found, 'config');
  return (
    fs.existsSync(path.join(found, '.git')) ||
    !fs.existsSync(config) ||
    !/^\s*bare\s*=\s*true/im.test(fs.readFileSync(config, 'utf8'))
  );
}

/** The branches that the last fetch in this worktree brought. */
export function lastFetched({ gitDir }: Repository): { oid: string; branch: string; url: string }[] {
  const text = ifPossible(() => fs.readFileSync(path.join(gitDir, 'FETCH_HEAD'), 'utf8')) ?? '';
  return [...text.matchAll(/^(\w+)\t[^\t]*\tbranch '(\S+)' of (.+)$/gm)].map(
    ([, oid = '', branch = '', url = '']) => ({ oid, branch, url }),
  );
}

/** Git leaves out the user, and the `.git` at the end. */
export function asInFetchHead(url: string): string {
  return url.replace(/^([\w+.-]+:\/\/)[^/]*@|^[^/:]+@(?=[^/]+:)/, '$1').replace(/(\.git)?\/*$/, '');
}
