import fs from 'node:fs';
import path from 'node:path';
import type { CommitBase } from '../check/history/commit-base.js';
import { isPart } from '../check/proofs.js';
import type { Session } from '../check/session.js';
import type { Config } from '../config/schema.js';
import { hasBlob, oidOf, pathText, type Version } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { unsatisfied } from '../gate/decision.js';
import { policyFile } from '../gate/policy.js';
import type { Commit } from '../git/commits.js';
import type { Git } from '../git/git.js';
import { printable } from '../platform/printable.js';
import { usersShell } from '../platform/shell.js';
import { readIfPresent } from '../state/files.js';

/** How to get back a message that was typed before the refusal. The next `git commit` overwrites git's copy. */
export function savedMessageNote({ repo }: Session): string {
  const file = printable(usersShell().word(`${repo.gitDir}/COMMIT_EDITMSG`));
  return `Your message is kept. To use it again, add this to your next \`git commit\`: -e -F ${file}`;
}

/** How to go on after the review. Git says nothing of this when a hook stops it so late. */
export async function resumeNote(session: Session, { oid, subject }: Commit): Promise<string> {
  const inGitDir = (name: string): string => path.join(session.repo.gitDir, name);
  const holdsMessage = (name: string): boolean =>
    readIfPresent(inGitDir(name))
      ?.match(/^[^#\s].*/m)?.[0]
      .trimEnd() === subject;
  // A merge, a pick and a revert keep the message that git has made up for them in MERGE_MSG.
  if (holdsMessage('COMMIT_EDITMSG') && !holdsMessage('MERGE_MSG')) return savedMessageNote(session);
  const operations: [isUnderWay: unknown, command: string][] = [
    [fs.existsSync(inGitDir('rebase-apply/applying')), 'git am --continue'],
    [await session.git.info('CHERRY_PICK_HEAD'), 'git cherry-pick --continue'],
    [fs.existsSync(inGitDir('MERGE_MSG')), 'git commit --no-edit'],
  ];
  const command =
    operations.find(([isUnderWay]) => isUnderWay)?.[1] ?? `git reset --soft ${oid.slice(0, 12)}`;
  return `After the review, finish with \`${command}\`.`;
}

export function rewrittenByHook({ format }: Config): string {
  const advice = format
    ? `It does something that "format" in ${policyFile} does not.`
    : `Name your formatter under "format" in ${policyFile}, and \`review\` will run it first.`;
  return `Another hook changed these files during the commit, after they were reviewed. ${advice}`;
}

const mostCompared = 3;

/**
 * A formatter that ran ahead of us has left no record of what it was given. It shows in a version
 * that differs from the reviewed one in layout alone.
 */
export async function rewrittenNote(
  session: Session,
  base: CommitBase,
  items: FileStatus[],
): Promise<string[]> {
  if (base.policy.config.format) return [];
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

/** A part was let in on the understanding that the rest would follow. */
export async function partNotes(session: Session, base: CommitBase, items: FileStatus[]): Promise<string[]> {
  for (const { change } of items.slice(0, mostCompared)) {
    if (await isPart(session, base, change)) {
      return [
        `${printable(pathText(change.path))} holds a part of a reviewed change. If you commit the rest, it needs no other review.`,
      ];
    }
  }
  return [];
}
