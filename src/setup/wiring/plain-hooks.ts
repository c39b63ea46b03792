import fs from 'node:fs';
import path from 'node:path';
import { ifPossible } from '../../platform/errors.js';
import { defaultHooksFolder, gitHooks } from '../../wiring/layout.js';
import { authorOf, slotAt } from '../../wiring/scripts.js';
import { installScript } from '../program-copy.js';

/*
 * Plain files in git's own hooks folder, for projects that use pre-commit: its installer refuses to
 * work under any `core.hooksPath`, and so under the pin.
 */

export function usesPreCommit(top: string): boolean {
  return ['yaml', 'yml'].some((ending) => fs.existsSync(path.join(top, `.pre-commit-config.${ending}`)));
}

/** Whether they fit without moving anyone's hook, in a folder that is this clone's alone. */
export function plainHooksFit(commonDir: string): boolean {
  const isFree = (slot: string): boolean => [undefined, 'review-gate'].includes(authorOf(slot));
  return !isFolderShared(commonDir) && hookFiles(commonDir).map(slotAt).every(isFree);
}

export function addPlainHooks(commonDir: string): void {
  for (const file of hookFiles(commonDir)) {
    installScript('plain-hook', slotAt(file));
    // What it does would otherwise be done twice, once pre-commit is installed again.
    if (slotAt(file) === file && authorOf(`${file}.legacy`) === 'review-gate') fs.rmSync(`${file}.legacy`);
  }
}

/**
 * A move undoes the pin in linked worktrees, and git goes back to its own folder. There it finds this
 * hook, which judges the commit and pins again.
 */
export function addLookout(commonDir: string): void {
  const file = path.join(defaultHooksFolder(commonDir), 'reference-transaction');
  if (!isFolderShared(commonDir) && !authorOf(file)) installScript('plain-hook', file);
}

/** Includes those that an installer has set aside. */
export function plainHooks(commonDir: string): string[] {
  return hookFiles(commonDir)
    .flatMap((file) => [file, `${file}.legacy`, `${file}.old`])
    .filter((file) => authorOf(file) === 'review-gate');
}

export function removePlainHooks(commonDir: string): void {
  for (const file of plainHooks(commonDir)) fs.rmSync(file);
}

function isFolderShared(commonDir: string): boolean {
  return ifPossible(() => fs.lstatSync(defaultHooksFolder(commonDir)).isSymbolicLink()) ?? false;
}

function hookFiles(commonDir: string): string[] {
  return gitHooks.map((hook) => path.join(defaultHooksFolder(commonDir), hook));
}
