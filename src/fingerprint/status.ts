import { type GitPath, toVersion, type Version } from '../gate/change.js';
import { fields } from '../git/run.js';
import { unavailableError } from '../platform/errors.js';

export const statusCommand = [
  'status',
  '--porcelain=v2',
  '-z',
  '--branch',
  '--no-ahead-behind',
  '--no-renames',
  // Edits inside a submodule are not ours to commit, but its moved pointer is, whatever .gitmodules says.
  '--ignore-submodules=dirty',
];

export interface TrackedFile {
  path: GitPath;
  /** For a conflict, one of its sides. */
  index: Version;
  onDisk: 'same' | 'changed' | 'gone';
  /** The modes and ids of the three stages of a conflict. */
  stages?: string;
}

/** Every path where HEAD, the index and the worktree do not all agree. */
export interface Status {
  head?: string;
  tracked: TrackedFile[];
  /** A nested repository ends in a slash. */
  untracked: GitPath[];
}

const ordinary = /^1 .(.) \S{4} \d{6} (\d{6}) (\d{6}) \w+ (\w+) (.+)/s;
const unmerged = /^u .. \S{4} (\d{6}) (\d{6}) (\d{6}) (\d{6}) (\w+) (\w+) (\w+) (.+)/s;

export function parseStatus(output: Buffer): Status {
  const headers = new Map<string, string>();
  const tracked: TrackedFile[] = [];
  const untracked: GitPath[] = [];
  for (const line of fields(output, '\0')) {
    const header = /^# (\S+) (.*)/s.exec(line);
    if (header) headers.set(header[1] as string, header[2] as string);
    else if (line.startsWith('? ')) untracked.push(line.slice(2) as GitPath);
    else tracked.push(parseOrdinary(line) ?? parseUnmerged(line) ?? unreadable(line));
  }
  const head = headers.get('branch.oid') ?? unreadable('no HEAD');
  return {
    head: head === '(initial)' ? undefined : head,
    tracked,
    untracked,
  };
}

function parseOrdinary(line: string): TrackedFile | undefined {
  const match = ordinary.exec(line);
  if (!match) return undefined;
  const [, state, mode, diskMode, oid, path] = match as string[] as [
    string,
    string,
    string,
    string,
    string,
    GitPath,
  ];
  return { path, index: toVersion(mode, oid), onDisk: state === '.' ? 'same' : changedOrGone(diskMode) };
}

function parseUnmerged(line: string): TrackedFile | undefined {
  const groups = unmerged.exec(line)?.slice(1);
  if (!groups) return undefined;
  const stage = (number: number): Version =>
    toVersion(groups[number - 1] as string, groups[number + 3] as string);
  return {
    path: groups[7] as GitPath,
    index: stage(2),
    onDisk: changedOrGone(groups[3] as string),
    stages: [stage(1), stage(2), stage(3)].join(' '),
  };
}

function changedOrGone(diskMode: string): TrackedFile['onDisk'] {
  return diskMode === '000000' ? 'gone' : 'changed';
}

function unreadable(what: string): never {
  throw unavailableError(`git status printed something unexpected: ${what}`);
}
