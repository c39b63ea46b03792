import path from 'node:path';
import type { Change, Version } from '../gate/change.js';
import { absent, afterOf, beforeOf, isRegularFile, keyOf, modeOf } from '../gate/change.js';
import { liesBetween } from '../gate/proofs/part.js';
import { holdsOwnVersion, provenStep } from '../gate/proofs/proof.js';
import type { Step } from '../gate/record.js';
import { contentOf } from './content.js';
import { reachedFrom } from './evidence.js';
import type { CommitBase } from './history/commit-base.js';
import type { Sources } from './sources.js';

const mostStarts = 3;

/** The steps that change nothing but the project's version, from each change's start or from its latest reviews. */
export async function deriveVersionBumps({ git, loader }: Sources, changes: Change[]): Promise<Step[]> {
  const steps: Step[] = [];
  for (const change of changes.filter((one) => holdsOwnVersion(one.path) && isRegularFile(one.after))) {
    const { isVersionBump } = await import('../gate/proofs/version.js');
    const reviewed = loader
      .recentSteps(change.path)
      .map(({ to }) => to)
      .slice(0, mostStarts);
    const after = await contentOf(git, afterOf(change));
    for (const from of new Set([change.before, ...reviewed])) {
      const isAlike = from !== change.after && modeOf(from) === modeOf(change.after);
      const before = isAlike && (await contentOf(git, { path: change.path, version: from }));
      if (before && after && isVersionBump(path.posix.basename(change.path), before, after)) {
        steps.push(provenStep('version', change.path, from, change.after));
      }
    }
  }
  return steps;
}

/** Whether a change goes part of the way of a covered one. */
export async function isPart(session: Sources, base: CommitBase, change: Change): Promise<boolean> {
  if (session.loader.freshEdits.has(keyOf(afterOf(change)))) return false;
  const reached = await reachedFrom(session, base, { ...beforeOf(change), formerPath: change.formerPath });
  const wholes = reached.filter(({ verdict }) => verdict.state === 'covered').map((judged) => judged.change);
  const textAt = async (version: Version): Promise<string | undefined> =>
    version === absent
      ? ''
      : (await contentOf(session.git, { path: change.path, version }))?.toString('latin1');
  if (wholes.length === 0) return false;
  const [before, part] = await Promise.all([textAt(change.before), textAt(change.after)]);
  for (const whole of wholes) {
    const after = [whole.before, whole.after].map(modeOf).includes(modeOf(change.after))
      ? await textAt(whole.after)
      : undefined;
    if (before !== undefined && part !== undefined && after !== undefined && liesBetween(before, part, after))
      return true;
  }
  return false;
}
