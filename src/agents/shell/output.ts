import path from 'node:path';
import { type Call, isKnown, programName, unknown } from './call.js';
import { readFind } from './find.js';
import { foldersAround, realPath } from './folders.js';
import { Arguments } from './options.js';

/** What a call prints, for the few programs that messages, paths and scripts are commonly built with. */
export function outputOf({ words, input, cwd }: Call): string {
  const [program, ...args] = words;
  const [first = unknown] = args;
  switch (programName(program)) {
    case '':
      return '';
    case 'echo':
      return echo(args);
    case 'printf':
      return printf(args);
    case 'cat':
      return args.every((word) => word === '-') ? input : unknown;
    case 'pwd':
      return `${cwd}\n`;
    case 'which':
      return `${first}\n`;
    case 'dirname':
      return isKnown(first) ? `${path.dirname(first)}\n` : unknown;
    case 'mktemp':
      return `/tmp/mktemp.${unknown}\n`;
    case 'find':
      return `${readFind(args).found.join('\n')}\n`;
    case 'git':
      return first === 'rev-parse' && isKnown(cwd) ? revParse(args.slice(1), cwd) : unknown;
    default:
      return unknown;
  }
}

function echo(args: string[]): string {
  const start = [...args, ''].findIndex((word) => !/^-[neE]+$/.test(word));
  const flags = args.slice(0, start).join('');
  const line = args.slice(start).join(' ');
  return (flags.includes('e') ? withEscapes(line) : line) + (flags.includes('n') ? '' : '\n');
}

function printf([format = '', ...values]: string[]): string {
  const parts = withEscapes(format).split('%s');
  const slots = parts.length - 1;
  if (format.startsWith('-') || parts.some((part) => part.includes('%'))) return unknown;
  if (slots === 1 && format.length < 100) return values.map((value) => parts.join(value)).join('');
  if (values.length !== slots) return unknown;
  return parts.map((part, index) => part + (values[index] ?? '')).join('');
}

function withEscapes(text: string): string {
  return text.replace(/\\(.)/g, (_, letter: string) => ({ n: '\n', t: '\t', '\\': '\\' })[letter] ?? unknown);
}

function revParse(args: string[], cwd: string): string {
  const read = new Arguments(args, 'show-toplevel git-dir absolute-git-dir git-common-dir git-path=');
  if (read.options.every(({ name }) => name.startsWith('-'))) return unknown;
  const folders = foldersAround(realPath(cwd));
  if (!folders) return unknown;
  if (read.has('show-toplevel')) return folders.top ?? unknown;
  const file = read.value('git-path');
  if (file !== undefined) return path.join(folders.commonDir, file);
  return read.has('git-common-dir') ? folders.commonDir : folders.gitDir;
}
