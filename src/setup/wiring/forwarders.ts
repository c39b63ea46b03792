import fs from 'node:fs';
import path from 'node:path';
import { shellWord } from '../../platform/words.js';
import { isDraft, listIfPresent, writeAtomic } from '../../state/files.js';
import { defaultHooksFolder, gitHooks, wiringLayout } from '../../wiring/layout.js';
import { authorOf, isExecutable } from '../../wiring/scripts.js';
import { addedLines, installHook, isTheirs } from './hook-files.js';

const alwaysForwarded = [
  ...gitHooks,
  ...`applypatch-msg p4-changelist p4-post-changelist p4-pre-submit p4-prepare-changelist
  post-applypatch post-checkout post-merge post-receive post-rewrite post-update pre-applypatch
  pre-auto-gc pre-merge-commit pre-rebase pre-receive prepare-commit-msg proc-receive sendemail-validate
  update`.split(/\s+/),
];

// hooks/forwarder adds these as they come into use, and says why.
const forwardedIfUsed = ['commit-msg', 'post-commit', 'post-index-change', 'push-to-checkout'];

/** Puts a forwarder under the name of each hook. `theirs` is the folder that they forward to. */
export function writeForwarders(commonDir: string, theirs: string): void {
  const { forwarders, guests } = wiringLayout(commonDir);
  const usual = defaultHooksFolder(commonDir);
  // Any other folder may be tracked, or shared with other repositories.
  const home = theirs === usual ? usual : guests;
  rehouse(forwarders, home);
  moveAddedLines(forwarders, home, theirs);
  const wanted = [...alwaysForwarded, ...usedIn(theirs), ...usedIn(guests)];
  for (const name of wanted) installHook('forwarder', path.join(forwarders, name));
  for (const name of listIfPresent(forwarders).filter((found) => !wanted.includes(found))) {
    if (authorOf(path.join(forwarders, name)) === 'review-gate') fs.rmSync(path.join(forwarders, name));
  }
}

/** Hands what others installed in our folders over to git's own. */
export function evictGuests(commonDir: string): void {
  const { forwarders, guests } = wiringLayout(commonDir);
  const usual = defaultHooksFolder(commonDir);
  for (const folder of [guests, forwarders]) rehouse(folder, usual);
  moveAddedLines(forwarders, usual, usual);
}

/** Lines that were appended to a forwarder were meant for the hook in `theirs`. They go to `home`. */
function moveAddedLines(forwarders: string, home: string, theirs: string): void {
  for (const name of listIfPresent(forwarders).filter((found) => !isDraft(found))) {
    const [from, to] = [path.join(forwarders, name), path.join(home, name)];
    const lines = addedLines(from);
    if (!lines) continue;
    if (!isTheirs(to)) {
      // A guest runs in the place of their hook, so it has to call that.
      const hook = shellWord(path.join(theirs, name));
      const call = home === theirs ? '' : `[ ! -x ${hook} ] || ${hook} "$@" || exit\n`;
      writeAtomic(to, `#!/bin/sh\n${call}`, { mode: 0o777 });
    }
    if (fs.readFileSync(to).at(-1) !== 0x0a) fs.appendFileSync(to, '\n');
    fs.appendFileSync(to, lines);
    installHook('forwarder', from);
  }
}

function usedIn(folder: string): string[] {
  return forwardedIfUsed.filter((name) => isExecutable(path.join(folder, name)));
}

/**
 * lefthook and prek ask git where hooks go, and so install over the forwarders. This finishes the job
 * as they meant it: their hook goes to `home`, and one that was there is set aside in their own way.
 */
function rehouse(folder: string, home: string): void {
  for (const name of listIfPresent(folder)) {
    const [from, to] = [path.join(folder, name), path.join(home, name)];
    const author = authorOf(from);
    if (author === 'review-gate' || isDraft(name)) continue;
    fs.mkdirSync(home, { recursive: true });
    const isUpdate = author !== 'someone else' && author === authorOf(to);
    if (isTheirs(to) && !isUpdate) {
      fs.renameSync(to, freeName(to, author === 'pre-commit' ? '.legacy' : '.old'));
    }
    fs.renameSync(from, to);
  }
}

function freeName(file: string, ending: string): string {
  return isTheirs(file + ending) ? freeName(file + ending, '.old') : file + ending;
}
