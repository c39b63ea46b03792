import { expect, test } from 'vitest';
import { parseWindowsProcesses } from '../../src/platform/programs/ancestors.js';
import { asksForDryRun, pushArguments } from '../../src/receipts/publish/dry-run.js';

function argvOf(CommandLine: string | null) {
  return parseWindowsProcesses(JSON.stringify([{ ProcessId: 8, ParentProcessId: 4, CommandLine }])).get(8)
    .argv;
}

test.each([
  [String.raw`"C:\Program Files\Git\cmd\git.exe" -C "C:\my work\\" push --dry-run`, true],
  ['git.exe push -n origin', true],
  [String.raw`git push -o "say \" -n" origin`, false],
])("Windows' command line tells a dry run: %s", (line, isDry) => {
  expect(asksForDryRun(pushArguments(argvOf(line)))).toBe(isDry);
});

test("another user's process has no arguments", () => {
  expect(argvOf(null)).toEqual([]);
});
