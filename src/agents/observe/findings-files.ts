import fs from 'node:fs';
import path from 'node:path';
import type { Scope } from '../../check/work.js';
import { unavailableError } from '../../platform/errors.js';
import type { Answer } from '../../review/answer.js';
import { wordsIn } from './call-input.js';
import { parseFindingsFile } from './findings-format.js';

/** Where dev-workflow-kit has its reviewers write, under the call's working directory. */
export const findingsFolder = '.context/codex-reviews';

/** Each file's name, and a mark that any write to it changes. */
export type Listing = Record<string, string>;

export interface FindingsCall {
  folder: string;
  /** The folder as it was when the call began. */
  before: Listing;
  scope: Scope;
  texts: string[];
  /** The call ran the spec and the quality reviewer, who write a file each. */
  hasTwoReviewers: boolean;
}

const slot = /^gate-[ab]-[\w-]*pass-\d+\.md$/;
const companion = /-(dispositions|resume|instruction|prompt|evidence)\.md$/;
const findingsLine = /^(END OF FINDINGS|NO FINDINGS|(BLOCKER|MAJOR|MINOR|NIT) *\|)/im;
const largest = 1_000_000;

export function listFindingsFiles(folder: string): Listing {
  const home = path.join(folder, findingsFolder);
  const names = fs.existsSync(home) ? fs.readdirSync(home) : [];
  const marks = names.flatMap((name) => {
    const stats = fs.lstatSync(path.join(home, name), { bigint: true, throwIfNoEntry: false });
    return stats?.isFile() && !companion.test(name)
      ? [[name, `${stats.ino} ${stats.size} ${stats.mtimeNs}`]]
      : [];
  });
  return Object.fromEntries(marks);
}

/** The findings in the files that were written during a call, or nothing if none was. */
export function readFindingsFiles(call: FindingsCall): Answer['findings'] | undefined {
  const written = Object.entries(listFindingsFiles(call.folder))
    .filter(([name, mark]) => call.before[name] !== mark)
    .map(([name]) => ({ name, text: read(path.join(call.folder, findingsFolder, name)) }))
    .filter(({ name, text }) => slot.test(name) || findingsLine.test(text));
  if (written.length === 0) return undefined;
  requireFit(
    written.map(({ name }) => name),
    call,
  );
  return written.flatMap(({ name, text }) => parseFindingsFile(name, text));
}

function requireFit(names: string[], { scope, texts, hasTwoReviewers }: FindingsCall): void {
  const asked = texts.flatMap(wordsIn).flatMap((word) => slot.exec(path.basename(word)) ?? []);
  if (asked.length > 0 && !asked.some((name) => names.includes(name))) {
    throw unavailableError(
      `The findings file that it names was not written, and ${names[0]} is another call's.`,
    );
  }

  // The kit's gate A is for specs and plans, and its gate B for code.
  const misfit = names.find((name) => name.startsWith(scope.kind === 'plan' ? 'gate-b-' : 'gate-a-'));
  if (misfit && scope.kind === 'plan') {
    throw unavailableError(`${misfit} is a review of code, but the call names a plan and no commit range.`);
  }
  if (misfit) throw unavailableError(`${misfit} is a review of a plan, but the call names no plan file.`);

  const missing = ['spec', 'quality'].filter((part) => !names.some((name) => name.includes(`-${part}-`)));
  if (hasTwoReviewers && missing.length === 1) {
    throw unavailableError(`It ran two reviewers, and the ${missing} reviewer wrote no findings file.`);
  }
}

function read(file: string): string {
  if (fs.statSync(file).size > largest) {
    throw unavailableError(`${path.basename(file)} is over ${largest} bytes.`);
  }
  return fs.readFileSync(file, 'utf8');
}
