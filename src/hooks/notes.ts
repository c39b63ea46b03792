import fs from 'node:fs';
import path from 'node:path';
import type { Footing } from '../check/footing.js';
import { type Item, unsatisfied } from '../check/item.js';
import type { Session } from '../check/session.js';
import { hasBlob, oidOf, type Version } from '../gate/change.js';
import { policyFile } from '../gate/policy.js';
import type { Git } from '../git/git.js';
import { printable } from '../text/printable.js';
import { shellWord } from '../text/words.js';

/** How to get back a message that was typed before the refusal. The next `git commit` overwrites git's copy. */
export function savedMessageNote({ repo }: Session): string {
  const file = printable(shellWord(path.join(repo.gitDir, 'COMMIT_EDITMSG')));
  return `Your message is kept. To use it again, add this to your next \`git commit\`: -e -F ${file}`;
}

/** Whether the refused commit came from `git commit`, and not from a merge, a pick or plumbing. */
export function isTypedMessage({ repo }: Session, subject: string): boolean {
  const file = path.join(repo.gitDir, 'COMMIT_EDITMSG');
  return subject !== '' && fs.existsSync(file) && fs.readFileSync(file, 'utf8').includes(subject);
}

export const rewrittenByHook = `Another hook changed these files during the commit, after they were reviewed. Name your formatter under "format" in ${policyFile}, and \`review\` will run it first.`;

const mostCompared = 3;

/**
 * A formatter that ran ahead of us has left no record of what it was given. It shows in a version
 * that differs from the reviewed one in layout alone.
 */
export async function rewrittenNote(session: Session, footing: Footing, items: Item[]): Promise<string[]> {
  if (footing.policy.config.format) return [];
  for (const { change, verdict } of unsatisfied(items).slice(0, mostCompared)) {
    const [latest] = session.records.aboutPath(change.path, 1);
    const reviewed =
      latest?.kind === 'review' ? latest.changes.find(({ path }) => path === change.path) : undefined;
    if (verdict.route || !reviewed?.starts.includes(change.before)) continue;
    const [before, after] = await Promise.all(
      [reviewed.after, change.after].map((version) => wordsOf(session.git, version)),
    );
    if (before !== undefined && before === after && oidOf(reviewed.after) !== oidOf(change.after)) {
      return [
        `Only the layout has changed since the review. If a hook reformats staged files, name that formatter under "format" in ${policyFile}, and \`review\` will run it first.`,
      ];
    }
  }
  return [];
}

async function wordsOf(git: Git, version: Version): Promise<string | undefined> {
  const size = hasBlob(version) ? (await git.info(oidOf(version)))?.size : undefined;
  if (size === undefined || size > 1024 * 1024) return undefined;
  return (await git.read(oidOf(version))).content.toString('latin1').replace(/[\s'"`;,()]+/g, '');
}
