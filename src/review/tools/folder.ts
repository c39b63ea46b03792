import fs from 'node:fs';
import path from 'node:path';
import type { GitPath } from '../../gate/change.js';
import type { ToolUse } from '../../gate/record.js';
import type { Withheld } from '../../gate/withheld.js';
import type { Repository } from '../../git/repository.js';

// The server's input is one folder, so it does not depend on the process that made it. The folder is a
// bare repository that borrows the user's objects, and has none of their refs, settings or attributes.

export type Side = 'before' | 'after';

/** The versions that the tools serve. */
export interface View {
  repo: Repository;
  /** The commits that the work is on. */
  parents: string[];
  trees: Record<Side, string>;
  /** The changed files that are not to be read, on either side. */
  withheld: [GitPath, Withheld][];
}

/** Where the objects of a view are. */
export interface Stores {
  /** Object folders that will last. */
  borrowed: string[];
  /** Pack files that may not. */
  packs: string[];
}

/** One call of a tool. */
export interface LoggedCall {
  tool: string;
  input: unknown;
  /** Of the reply. */
  bytes: number;
  /** Those that the reply has lines of. */
  files: GitPath[];
  /** What a search that ran looked for. */
  pattern?: string;
}

export const serverProgram = path.join(import.meta.dirname, 'tools.cjs');

const viewFile = 'view.json';
const logFile = 'calls.jsonl';

export function writeFolder(folder: string, view: View, { borrowed, packs }: Stores): void {
  for (const name of ['objects/info', 'objects/pack', 'refs']) {
    fs.mkdirSync(path.join(folder, name), { recursive: true, mode: 0o700 });
  }
  const files = {
    HEAD: 'ref: refs/heads/none\n',
    config: `[core]\nrepositoryFormatVersion = 1\nbare = true\n[extensions]\nobjectFormat = ${view.repo.hash}\n`,
    'objects/info/alternates': borrowed.map((store) => `${store}\n`).join(''),
    [viewFile]: JSON.stringify(view),
    [logFile]: '',
  };
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), content);
  for (const pack of packs) {
    fs.copyFileSync(
      pack,
      path.join(folder, 'objects/pack', path.basename(pack)),
      fs.constants.COPYFILE_FICLONE,
    );
  }
}

export function readView(folder: string): View {
  return JSON.parse(fs.readFileSync(path.join(folder, viewFile), 'utf8'));
}

export function logCall(folder: string, call: LoggedCall): void {
  fs.appendFileSync(path.join(folder, logFile), `${JSON.stringify(call)}\n`);
}

/** What has been read from a folder, by all the servers that were started on it. */
export function toolUseIn(folder: string): ToolUse | undefined {
  const lines = fs.readFileSync(path.join(folder, logFile), 'utf8').split('\n').slice(0, -1);
  return totalToolUse(
    lines.map((line) => {
      const { bytes, files, pattern }: LoggedCall = JSON.parse(line);
      return { calls: 1, bytes, files, patterns: pattern === undefined ? [] : [pattern] };
    }),
  );
}

/** Like `toolUseIn`, and whoever is asked next has the whole budget. */
export function takeToolUse(folder: string): ToolUse | undefined {
  const use = toolUseIn(folder);
  fs.truncateSync(path.join(folder, logFile));
  return use;
}

/** The command line that starts a server on a folder. */
export function serverCommand(folder: string): string[] {
  return [process.execPath, serverProgram, folder];
}

export function totalToolUse(uses: ToolUse[]): ToolUse | undefined {
  if (uses.length === 0) return undefined;
  return {
    calls: uses.reduce((total, { calls }) => total + calls, 0),
    bytes: uses.reduce((total, { bytes }) => total + bytes, 0),
    files: [...new Set(uses.flatMap(({ files }) => files))],
    patterns: [...new Set(uses.flatMap(({ patterns }) => patterns))],
  };
}
