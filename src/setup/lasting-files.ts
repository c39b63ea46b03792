import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../check/session.js';
import { ifPossible, unavailableError } from '../platform/errors.js';
import { readStored, writeAtomic } from '../state/files.js';
import { readBaseline, readStoredPolicy } from '../state/installation.js';
import { type StateLayout, stateLayout } from '../state/layout.js';
import { wiringLayout } from '../wiring/layout.js';
import { versionFile } from './program-copy.js';

/*
 * The baseline and the stored policy cannot be worked out again: a new baseline would forgive debt, and
 * a new policy might be looser. So the wiring folder keeps a spare of each.
 */

const readers = { baseline: readBaseline, policy: readStoredPolicy };
const names = ['baseline', 'policy'] as const;

export function refuseNewerState({ layout, repo }: Session): void {
  const spares = spareLayout(repo.commonDir);
  for (const file of [versionFile(layout), ...names.flatMap((name) => [layout[name], spares[name]])]) {
    const fault = ifPossible(() => readStored(file, () => true)?.fault);
    if (fault?.includes('newer')) {
      throw unavailableError(`${file} ${fault}.`, 'Upgrade review-gate, then run its `init`.');
    }
  }
}

/** Puts back what is damaged or gone, where there is a spare. Returns lines to print. */
export function restoreFromSpares({ layout, repo }: Session): string[] {
  const spares = spareLayout(repo.commonDir);
  const lost = names.filter((name) => !isSound(layout, name) && isSound(spares, name));
  for (const name of lost) copy(spares[name], layout[name]);
  return lost.map((name) => `Restored ${path.basename(layout[name])} from its spare.`);
}

export function keepSpares({ layout, repo }: Session): void {
  for (const name of names) copy(layout[name], spareLayout(repo.commonDir)[name]);
}

export function isSound(layout: StateLayout, name: (typeof names)[number]): boolean {
  return ifPossible(() => readers[name](layout)) !== undefined;
}

/** Makes room where a file stands in place of a folder, or the reverse. It is renamed, since it is not ours to lose. */
export function clearObstacles(layout: StateLayout): void {
  const folders = [layout.root, layout.bin, layout.dist, layout.cache];
  for (const place of [...folders, layout.baseline, layout.policy, layout.node]) {
    const found = ifPossible(() => fs.statSync(place));
    if (found && found.isDirectory() !== folders.includes(place)) {
      fs.renameSync(place, `${place}.damaged-${Date.now()}`);
    }
  }
}

function spareLayout(commonDir: string): StateLayout {
  const { root } = wiringLayout(commonDir);
  const { baseline, policy, ...rest } = stateLayout(commonDir);
  const spare = (file: string): string => path.join(root, 'spare', path.basename(file));
  return { ...rest, baseline: spare(baseline), policy: spare(policy) };
}

function copy(from: string, to: string): void {
  const content = fs.readFileSync(from);
  if (!ifPossible(() => fs.readFileSync(to).equals(content))) writeAtomic(to, content, { durable: true });
}
