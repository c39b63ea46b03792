import fs from 'node:fs';
import path from 'node:path';
import { wordsIn } from '../../config/reviewers.js';
import { policyFile } from '../../gate/policy.js';
import { ifPossible } from '../../platform/errors.js';

// Past these, a command is taken to load everything.
const limits = { files: 100, bytes: 200_000 };

/** What a program reads from the folder that it runs in, without being told to. `.` is all of it. */
const implied: [RegExp, string[]][] = [
  [
    /^(npm|npx|pnpm|pnpx|yarn|bunx?|deno|tsx)$/,
    ['package', 'node_modules', 'deno', 'bunfig', 'tsconfig', 'pnpm-workspace'],
  ],
  [/^(uvx?|poetry|pdm|pipenv|hatch|tox|nox)$/, ['pyproject', 'setup', 'uv', 'Pipfile', 'tox', 'noxfile']],
  [/^g?make$/, ['Makefile', 'makefile', 'GNUmakefile']],
  [
    /^(just|task|mise|rake|bundle|composer)$/,
    ['justfile', 'Justfile', 'Taskfile', 'mise', 'Rakefile', 'Gemfile', 'composer'],
  ],
  [/^(go|cargo|gradlew?|mvnw?|sbt|dotnet|mix|swift|bazel|nix|docker)$/, ['.']],
];

/**
 * Those of the changed files that a command may load. Nothing can know that, so this errs towards yes: what the
 * command names, what those files name in turn, what lies beside them, and the dotfiles that hold settings.
 */
export function mayLoad(command: string[], top: string, changed: string[]): string[] {
  const reach = new Reach(top);
  for (const word of wordsIn(command)) reach.follow(word.replace(`${top}/`, ''), '.', true);
  return changed.filter((file) => (/^\.(?!git)/.test(file) && file !== policyFile) || reach.has(file));
}

/** The part of a worktree that some words lead to. */
class Reach {
  private readonly stems = new Set<string>();
  private readonly folders = new Set<string>();
  private readonly extensionsAtTop = new Set<string>();
  private readonly read = new Set<string>();
  private readonly listings = new Map<string, string[]>();

  constructor(private readonly top: string) {}

  has(file: string): boolean {
    const isAtTop = !file.includes('/');
    return (
      this.stems.has(stemOf(file)) ||
      (isAtTop ? this.extensionsAtTop.has(path.extname(file)) : this.stems.has(packageOf(file))) ||
      [...this.folders].some((folder) => folder === '.' || file.startsWith(`${folder}/`))
    );
  }

  /** A word of the command may be a folder. In a file, `src` or `.` is more likely prose or syntax. */
  follow(word: string, from: string, isCommand: boolean): void {
    const program = stemOf(path.posix.basename(word));
    // In a file, `go` and `make` are English too.
    const names =
      isCommand || /^(npm|npx|pnpm|yarn|uv|poetry|cargo)$/.test(word)
        ? implied.find(([runner]) => runner.test(program))?.[1]
        : [];
    for (const name of names ?? []) this.add(name, true);
    // What comes before a slash may be a variable, and Python has dots for slashes.
    const segments = word.split('/');
    const spellings = [
      ...segments.map((_, index) => segments.slice(index).join('/')),
      word.replaceAll('.', '/'),
    ];
    for (const spelling of spellings) {
      for (const folder of new Set(['.', from])) {
        const name = path.posix.join(folder, spelling).replace(/\/$/, '');
        const isInside = !name.startsWith('..') && (name !== '.' || (isCommand && word === '.'));
        if (isInside) this.add(name, isCommand || /[./]/.test(word));
      }
    }
  }

  private add(name: string, mayBeFolder: boolean): void {
    const stem = stemOf(name);
    this.stems.add(stem);
    if (mayBeFolder) this.folders.add(name);
    const inside = this.list(name).filter((file) => mayBeFolder || packageOf(file) === name);
    const namesakes = this.list(path.posix.dirname(name)).filter((file) => stemOf(file) === stem);
    for (const file of [...namesakes, ...inside]) this.open(file);
  }

  private open(name: string): void {
    const absolute = ifPossible(() => fs.realpathSync.native(path.join(this.top, name)));
    const file = path.relative(this.top, absolute ?? this.top).replaceAll(path.sep, '/');
    if (
      !absolute ||
      this.read.has(file) ||
      this.folders.has('.') ||
      /^(\.\.|\.git|node_modules)\//.test(file)
    )
      return;
    const stats = fs.statSync(absolute);
    if (!stats.isFile()) return;
    this.stems.add(stemOf(file));
    const folder = path.posix.dirname(file);
    const isTooMuch = this.read.add(file).size > limits.files || stats.size > limits.bytes;
    if (folder === '.' && !isTooMuch) this.extensionsAtTop.add(path.extname(file));
    else this.folders.add(isTooMuch ? '.' : folder);
    if (isTooMuch) return;
    const words = ifPossible(() => fs.readFileSync(absolute, 'utf8'))?.match(/[\p{L}\p{N}_./@+-]{1,300}/gu);
    for (const word of new Set(words)) this.follow(word, folder, false);
  }

  private list(folder: string): string[] {
    const read = (): string[] =>
      fs.readdirSync(path.join(this.top, folder)).map((name) => path.posix.join(folder, name));
    const files = this.listings.get(folder) ?? ifPossible(read) ?? [];
    this.listings.set(folder, files);
    return files;
  }
}

function stemOf(file: string): string {
  return file.slice(0, file.length - path.posix.extname(file).length);
}

/** The name by which a folder's entry file is loaded. */
function packageOf(file: string): string {
  return file.replace(/\/(index|__init__|__main__)\.\w+$/, '');
}
