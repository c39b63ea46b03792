import fs from 'node:fs';
import { ifPossible } from '../../platform/errors.js';
import { writeAtomic } from '../../state/files.js';
import { wiringLayout } from '../../wiring/layout.js';
import { authorOf } from '../../wiring/scripts.js';
import { installScript } from '../program-copy.js';

/*
 * Our hooks lie where others write too. They are dated far back, and the stamp just after, so that `sh` sees
 * any later write with `-nt`, even where that counts whole seconds, as it does in bash 3.2.
 */

const hookDate = new Date('2020-01-01T00:00:10Z');
const stampDate = new Date('2020-01-01T00:01:00Z');

// The line that ends each of them, in this release or an earlier one.
const lastLine = /^(\[ -z "\$theirs" \] \|\| exec "\$theirs" "\$@"|become_launcher "\$@")\r?\n/m;

export function installHook(script: 'forwarder' | 'plain-hook', file: string): void {
  installScript(script, file);
  ifPossible(() => fs.utimesSync(file, hookDate, hookDate));
}

export function stampHooks(commonDir: string): void {
  const { stamp } = wiringLayout(commonDir);
  writeAtomic(stamp, `${commonDir}\n`);
  ifPossible(() => fs.utimesSync(stamp, stampDate, stampDate));
}

/** Whether there is such a file, and it is not ours to replace. */
export function isTheirs(file: string): boolean {
  const author = authorOf(file);
  return author !== undefined && author !== 'review-gate';
}

/** What someone has appended to a hook of ours. */
export function addedLines(file: string): Buffer | undefined {
  if (authorOf(file) !== 'review-gate') return undefined;
  const text = fs.readFileSync(file, 'latin1');
  const end = lastLine.exec(text);
  const added = end ? text.slice(end.index + end[0].length) : '';
  return added.trim() ? Buffer.from(added, 'latin1') : undefined;
}

/** Leaves a hook of ours to whoever has appended to it, with their lines alone. */
export function releaseAddedLines(file: string): void {
  const lines = addedLines(file);
  if (lines) writeAtomic(file, Buffer.concat([Buffer.from('#!/bin/sh\n'), lines]), { mode: 0o777 });
}
