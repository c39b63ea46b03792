import fs from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { usageError } from '../platform/errors.js';
import { printable } from '../platform/printable.js';

// One character per byte, so that the user's own lines come through in any encoding.
const bytewise = 'latin1';

/**
 * Keeps a file or folder out of git in every worktree of this clone. The path counts from the top level,
 * and is no pattern. Returns whether a line had to be added.
 */
export function excludeFromGit(commonDir: string, relativePath: string): boolean {
  const rule = ruleFor(relativePath);
  const lines = readLines(commonDir);
  if (lines.some((line) => holdsRule(line, rule))) return false;

  const separator = lines.at(-1)?.endsWith('\n') === false ? '\n' : '';
  fs.mkdirSync(path.dirname(excludeFile(commonDir)), { recursive: true });
  fs.appendFileSync(excludeFile(commonDir), `${separator}${rule}\n`, bytewise);
  return true;
}

/** Undoes `excludeFromGit`. Returns whether there was a line to remove. */
export function stopExcludingFromGit(commonDir: string, relativePath: string): boolean {
  const rule = ruleFor(relativePath);
  const lines = readLines(commonDir);
  const kept = lines.filter((line) => !holdsRule(line, rule));
  if (kept.length === lines.length) return false;

  writeFileAtomic.sync(excludeFile(commonDir), Buffer.from(kept.join(''), bytewise));
  return true;
}

function ruleFor(relativePath: string): string {
  if (relativePath === '' || /[\r\n\0]/.test(relativePath)) {
    throw usageError(
      `Git cannot exclude the path "${printable(relativePath)}".`,
      'Choose a name that is not empty and holds no line break.',
    );
  }
  // Git drops a space at the end of a line unless it is escaped.
  const literal = relativePath.replace(/[\\*?[]| $/g, '\\$&');
  return Buffer.from(`/${literal}`).toString(bytewise);
}

function holdsRule(line: string, rule: string): boolean {
  return line.replace(/\r?\n$/, '') === rule;
}

/** Each line keeps its ending. */
function readLines(commonDir: string): string[] {
  const file = excludeFile(commonDir);
  return fs.existsSync(file) ? (fs.readFileSync(file, bytewise).match(/[^\n]*\n|[^\n]+/g) ?? []) : [];
}

function excludeFile(commonDir: string): string {
  return path.join(commonDir, 'info', 'exclude');
}
