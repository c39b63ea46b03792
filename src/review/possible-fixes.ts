import type { Assessment } from '../check/assess.js';
import { loadContent } from '../check/load-content.js';
import type { Session } from '../check/session.js';
import { findWithheld } from '../check/withheld.js';
import type { Change } from '../gate/change.js';
import { absent, afterOf, beforeOf, hasBlob, oidOf } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf } from '../gate/decision.js';
import { isExempt } from '../gate/exempt.js';
import { blocks } from '../gate/path-rules.js';
import type { Review } from '../gate/record.js';
import { diffTrees } from '../git/diff.js';
import { versionAt } from '../git/trees.js';
import type { FileDiff } from './file-diff.js';
import { marked } from './file-diff.js';
import type { Rendered } from './render.js';
import { render } from './render.js';

/**
 * The changes since the last look at the open blocking findings that no review would show, though each may be
 * their fix: an edit to an exempt file, and a file that was put back as it had been.
 */
export async function possibleFixes(session: Session, assessment: Assessment): Promise<FileDiff[]> {
  const { git } = session;
  const { base, whole } = assessment;
  const then = await workAtLastLook(session, assessment);
  if (!then) return [];

  const earlier = new Map(then.changes.map((change) => [change.path, change]));
  const current = new Map(whole.map(({ change }) => [change.path, change.after]));
  const committed = (await diffTrees(git, then.tree, base.tree)).map(({ path }) => path);
  const changes: Change[] = [];
  for (const path of new Set([...earlier.keys(), ...current.keys(), ...committed])) {
    const before = earlier.get(path)?.after ?? (await versionAt(git, then.tree, path));
    const change = { path, before, after: current.get(path) ?? (await versionAt(git, base.tree, path)) };
    if (change.before === change.after) continue;
    // What has come in from upstream is no change to the work.
    const isOwn = current.has(path) || earlier.has(path) || then.upstream.join() === base.upstream.join();
    const isRestored = earlier.get(path)?.before === change.after;
    if (!isOwn || !(isRestored || isExempt(change, base.policy.rules))) continue;
    const isKept = !hasBlob(before) || (await git.info(oidOf(before)));
    changes.push(isKept ? change : { ...change, before: absent });
  }
  return toContext(
    session,
    assessment,
    changes,
    'since its last review, and shown only as a possible fix of an open finding',
  );
}

/** The work as it was when a reviewer last left one of these blocking findings open. */
export async function workAtLastLook(
  { git, records }: Session,
  { base, items }: Assessment,
): Promise<Review['work']> {
  const then = findingsOf(items)
    .filter((finding) => blocks(finding, base.policy.rules))
    .flatMap(({ id }) => records.aboutFinding(id))
    .flatMap((record) => (record.kind === 'review' && record.work ? { id: record.id, ...record.work } : []))
    .sort((a, b) => (a.id < b.id ? 1 : -1))[0];
  return then && (await git.info(then.tree)) ? then : undefined;
}

/** The whole change to each file that has a finding whose text a receipt left out, where its diff is only a part. */
export function untoldChanges(
  session: Session,
  assessment: Assessment,
  fileDiffs: FileDiff[],
): Promise<FileDiff[]> {
  const changes = fileDiffs.flatMap(({ carried, from, item: { change } }): Change[] => {
    const before = carried
      .flatMap(({ id }) => session.records.aboutFinding(id))
      .flatMap((record) => (record.kind === 'review' ? record.findings : []))
      .flatMap(({ holds }) => holds)
      .find(({ path, untoldFrom }) => path === change.path && untoldFrom)?.untoldFrom;
    const isShown = !before || before === from.version || before === change.after;
    return isShown ? [] : [{ path: change.path, before, after: change.after }];
  });
  return toContext(session, assessment, changes, 'again, with all that this branch has done to it');
}

async function toContext(
  session: Session,
  assessment: Assessment,
  changes: Change[],
  note: string,
): Promise<FileDiff[]> {
  const flags = { isPending: false, isDebt: false, isUntracked: false, mayCommit: true };
  const all = changes.map(
    (change): FileStatus => ({
      change,
      verdict: { state: 'exempt', findings: [] },
      committed: change.before,
      ...flags,
    }),
  );
  const withheld = await findWithheld(session, assessment.base, all);
  const items = all.filter(({ change }) => !withheld.has(change.path));
  await loadContent(session.git, assessment, items);
  const diffs = await render(
    session.git,
    items.map(({ change }) => ({ from: beforeOf(change), to: afterOf(change) })),
    'model',
    { generated: new Set(), hasTools: false },
  );
  return items.flatMap((item, index) => {
    const { heading, hunks, isWithheld } = diffs[index] as Rendered;
    if (isWithheld) return [];
    return {
      item,
      from: beforeOf(item.change),
      heading: marked(heading, note),
      hunks,
      carried: [],
      passes: 0,
      isContext: true,
    };
  });
}
