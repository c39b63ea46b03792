import fs from 'node:fs';
import path from 'node:path';
import { dirSync } from 'tmp-promise';
import { onTestFinished } from 'vitest';

/** A ledger in a folder of its own, with private locks. Without `text` the file does not exist. */
export function scratchLedger(text?: string | Buffer) {
  const scratch = dirSync({ unsafeCleanup: true });
  onTestFinished(scratch.removeCallback);
  const root = fs.realpathSync(scratch.name);
  const folder = path.join(root, 'project/docs');
  const file = path.join(folder, 'deferred-work.md');
  if (text !== undefined) {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(file, text);
  }
  const warnings: string[] = [];
  const options = { lockFolder: path.join(root, 'state/locks'), warn: (message) => warnings.push(message) };
  return { root, folder, file, options, warnings, text: () => fs.readFileSync(file, 'utf8') };
}

export const date = '2026-08-09';
export const sample = { title: 'Title', origin: 'review', sourceSpec: 'spec.md', reason: 'Later.' };

/** What appending `sample` writes. */
export function sampleText(id = 'DW-1') {
  return `### ${id}: Title\norigin: review\nlocation: n/a\nsource_spec: \`spec.md\`\nreason: Later.\nstatus: open\n`;
}

export function entry(number: number | string, status = 'open', fields = '') {
  return `### DW-${number}: Entry ${number}\n${fields}status: ${status}\n`;
}
