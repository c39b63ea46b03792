import fs from 'node:fs';
import path from 'node:path';

// Files in these folders can make git, an agent, an editor or CI run something or behave differently.
const protectedFolders = new Set(
  `.git git~1 .githooks .husky .lefthook .review-gate .github .gitlab .circleci .devcontainer .vscode .idea
  .zed .agents .claude .claude-plugin .codex .gemini .cursor .windsurf .opencode .cline .clinerules .roo
  .kiro .continue .config .ssh`.split(/\s+/),
);

/** Whether a folder of the workspace is, or lies in, git's folder or one of tool configuration. */
export function isProtected(root: string, folder: string): boolean {
  const segments = path.relative(root, folder).split(path.sep);
  return segments.some((segment) => protectedFolders.has(segment.toLowerCase()));
}

export function isWithin(root: string, target: string): boolean {
  const relative = path.relative(root, target);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** The real path of a child of a real folder. The child need not exist, but a dangling link throws. */
export function enter(folder: string, segment: string): string {
  const child = path.join(folder, segment);
  return entryAt(child)?.isSymbolicLink() ? fs.realpathSync(child) : child;
}

/** Follows the links in as much of an absolute path as exists. */
export function realFolder(folder: string): string {
  const { root } = path.parse(folder);
  return folder.slice(root.length).split(path.sep).reduce(enter, root);
}

/** What is at a path, be it only a dangling symlink. */
export function entryAt(file: string): fs.Stats | undefined {
  return fs.lstatSync(file, { throwIfNoEntry: false });
}

export function isDirectory(file: string): boolean {
  return fs.existsSync(file) && fs.statSync(file).isDirectory();
}

/** Whether a path still names the file that was opened through it. */
export function stillNames(file: string, opened: fs.Stats): boolean {
  const current = entryAt(file);
  return current?.dev === opened.dev && current.ino === opened.ino;
}
