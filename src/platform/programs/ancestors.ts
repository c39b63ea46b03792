import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { ifPossible } from '../errors.js';
import { isWindows } from './environment.js';
import { type Argv, inPowerShell } from './system.js';

interface Ancestor {
  parent: number;
  argv: string[];
}

const mostAncestors = 32;

const windowsQuestion = [
  '[Console]::OutputEncoding = [Text.UTF8Encoding]::new()',
  'Get-CimInstance Win32_Process | Select-Object ProcessId, ParentProcessId, CommandLine | ConvertTo-Json',
].join('; ');

let windowsProcesses: Map<number, Ancestor> | undefined;

/** The arguments of this process's parent, of its parent, and so on. `splitLine` reads what `ps` has joined with spaces. */
export function* ancestors(splitLine: (line: string) => string[]): Generator<string[]> {
  let pid = process.ppid;
  for (let depth = 0; pid > 0 && depth < mostAncestors; depth += 1) {
    const ancestor = isWindows
      ? fromWindows(pid)
      : (ifPossible(() => fromProc(pid)) ?? ifPossible(() => fromPs(pid, splitLine)));
    if (!ancestor) return;
    yield ancestor.argv;
    pid = ancestor.parent;
  }
}

export function parseWindowsProcesses(json: string): Map<number, Ancestor> {
  const rows: { ProcessId: number; ParentProcessId: number; CommandLine: string | null }[] = JSON.parse(json);
  return new Map(
    rows.map((row) => [
      row.ProcessId,
      { parent: row.ParentProcessId, argv: windowsWords(row.CommandLine ?? '') },
    ]),
  );
}

/** Windows hands a program one line. Quotes group, and backslashes escape only before a quote. */
function windowsWords(line: string): string[] {
  const words = line.match(/(?:\\[\\"]|"(?:\\[\\"]|[^"])*"?|[^\s"])+/g) ?? [];
  return words.map((word) =>
    word.replace(
      /(\\*)"/g,
      (_, slashes: string) => '\\'.repeat(slashes.length / 2) + '"'.repeat(slashes.length % 2),
    ),
  );
}

function fromProc(pid: number): Ancestor {
  const [, parent] = /^PPid:\t(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
  return { parent: Number(parent), argv: fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0') };
}

function fromPs(pid: number, splitLine: (line: string) => string[]): Ancestor {
  const row = outputOf(['ps', '-ww', '-o', 'ppid=', '-o', 'args=', '-p', String(pid)]);
  const [, parent, line = ''] = /^\s*(\d+) +(.*)/s.exec(row) ?? [];
  return { parent: Number(parent), argv: splitLine(line) };
}

/** PowerShell is slow to start, so it is asked once, about all. */
function fromWindows(pid: number): Ancestor | undefined {
  windowsProcesses ??=
    ifPossible(() => parseWindowsProcesses(outputOf(inPowerShell(windowsQuestion)))) ?? new Map();
  return windowsProcesses.get(pid);
}

function outputOf([program, ...args]: Argv): string {
  return execFileSync(program, args, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
    maxBuffer: 64e6,
    windowsHide: true,
  });
}
