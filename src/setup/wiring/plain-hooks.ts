import fs from 'node:fs';
import path from 'node:path';
import { ifPossible } from '../../platform/errors.js';
import { defaultHooksFolder, gitHooks } from '../../wiring/layout.js';
import { authorOf, slotAt } from '../../wiring/scripts.js';
import { installHook, isTheirs, releaseAddedLines } from './hook-files.js';

/*
 * Plain files in git's own hooks folder, for projects that use pre-commit: its installer refuses to
 * work under any `core.hooksPath`, and so under the pin.
 */

export function usesPreCommit(top: string): boolean {
  return ['yaml', 'yml'].some((ending) => fs.existsSync(path.join(top, `.pre-commit-config.${ending}`)));
}

/** Whether they fit without moving anyone's hook, in a folder that is this clone's alone. */
export function plainHooksFit(commonDir: string): boolean {
  return !isFolderShared(commonDir) && !hookFiles(commonDir).map(slotAt).some(isTheirs);
}

export function addPlainHooks(commonDir: string): void {
  for (const file of hookFiles(commonDir)) {
    installHook('plain-hook', slotAt(file));
    // What it does would otherwise be done twice, once pre-commit is installed again.
    if (slotAt(file) === file && authorOf(`${file}.legacy`) === 'review-gate') fs.rmSync(`${file}.legacy`);
  }
}

/**
 * Hooks in git's own folder, for when the forwarders are passed over. Each judges, and pins again. Git comes
 * to the first when a move has undone the pin, and prek to the second when it has displaced our pre-push.
 */
export function addLookouts(commonDir: string): void {
  if (isFolderShared(commonDir)) return;
  for (const name of ['reference-transaction', 'pre-push.legacy']) {
    const file = path.join(defaultHooksFolder(commonDir), name);
    if (!isTheirs(file)) installHook('plain-hook', file);
  }
}

/** Where someone has appended to one of our files, it becomes their hook, with their lines alone. */
export function releaseEditedHooks(commonDir: string): void {
  for (const file of plainHooks(commonDir)) releaseAddedLines(file);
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
