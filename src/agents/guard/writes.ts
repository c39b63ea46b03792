import path from 'node:path';
import { type Call, pathFrom, programName, unknown } from '../shell/call.js';
import { entryAt, realPath } from '../shell/folders.js';
import { Arguments } from '../shell/options.js';
import { byName } from '../shell/wrappers.js';
import type { Target } from './protected.js';

type Writer = (args: string[], cwd: string) => Target[];

/** The files that a call is known to change. Their paths are as typed, and may be globs. */
export function writesOf({ words: [program, ...args], outputs, cwd }: Call): Target[] {
  return [...as('content', outputs), ...(writers.get(programName(program))?.(args, cwd) ?? [])];
}

const sedOptions = 'i|in-place? e|expression= f|file= l=';

const writers = byName<Writer>({
  'rm unlink rmdir trash trash-put rimraf remove-item ri del erase rd': operands('tree'),
  'tee sponge shred ed ex vi vim nvim nano dos2unix unix2dos gzip chattr': operands('content'),
  touch: operands('content', 'r|reference= d|date= t='),
  truncate: operands('content', 's|size= r|reference='),
  'mkdir mkfifo': operands('entry', 'm|mode='),
  'chmod chown chgrp': (args) =>
    // To give a permission takes no hook away.
    args.some((word) => /^[ugoa]*\+[rwxX]+$/.test(word))
      ? []
      : args.flatMap((word) => [...as('content', [word]), ...as('tree', [word])]),
  'mv move-item move rename-item ren': (args, cwd) => copy(args, cwd, 'tree'),
  'cp install rsync ditto copy-item copy': (args, cwd) => copy(args, cwd),
  // A second name for a file would be a way to write it.
  'ln link': (args, cwd) => copy(args, cwd, 'tree'),
  'sed gsed': (args) => inPlace(new Arguments(args, sedOptions)),
  'perl ruby': (args) => inPlace(new Arguments(args, 'i|in-place? e|E|expression= M= I=')),
  'awk gawk': (args) => (args.includes('inplace') ? as('content', args) : []),
  'yq jq': (args) => inPlace(new Arguments(args, 'i|inplace|in-place')),
  dd: (args) =>
    as(
      'content',
      args.flatMap((word) => /^of=(.*)/s.exec(word)?.[1] ?? []),
    ),
  'curl sort': output('o|output='),
  wget: output('O|output-document|output='),
  patch: (args) => as('content', new Arguments(args, 'i|input= p= d=').operands.slice(0, 1)),
  unzip: (args) => as('tree', new Arguments(args, 'd=').values('d')),
  tar: (args) => {
    const read = new Arguments(
      args.map((word, index) => (index === 0 ? word.replace(/^\b/, '-') : word)),
      'x|extract C|directory= f|file=',
    );
    return read.has('extract') ? as('tree', read.values('directory')) : [];
  },
  'set-content add-content clear-content out-file new-item tee-object sc ac ni': (args) => {
    const named = args.filter((_, index) => /^-(file|literal)?path$/i.test(args[index - 1] ?? ''));
    const isValue = (index: number): boolean => /^-(value|encoding|itemtype)$/i.test(args[index - 1] ?? '');
    const unnamed = args.filter((word, index) => !word.startsWith('-') && !isValue(index));
    return as('content', named.length > 0 ? named : unnamed.slice(0, 1));
  },
});

export function as(reach: Target['reach'], files: string[]): Target[] {
  return files.filter(Boolean).map((file) => ({ path: file, reach }));
}

function operands(reach: Target['reach'], spec = ''): Writer {
  return (args) => as(reach, new Arguments(args, spec).operands);
}

function output(spec: string): Writer {
  return (args) => as('content', new Arguments(args, spec).values('output'));
}

function inPlace(read: Arguments): Target[] {
  if (!read.has('in-place')) return [];
  return as('content', read.operands.slice(read.has('expression', 'file') ? 0 : 1));
}

/** Copies, moves and links. `sourceReach` says what becomes of the sources. */
function copy(args: string[], cwd: string, sourceReach?: Target['reach']): Target[] {
  // PowerShell's `-Path` and `-Destination` would read as bundles.
  const words = args.filter((word) => !/^-[A-Z][a-z]{3}/.test(word));
  const read = new Arguments(words, 't|target-directory= T|no-target-directory S|suffix= exclude= include=');
  const folder = read.value('target-directory');
  const sources = folder === undefined ? read.operands.slice(0, -1) : read.operands;
  const destination = folder ?? read.operands.at(-1) ?? '';
  const place = pathFrom(cwd, destination);
  const isFolder =
    !read.has('no-target-directory') &&
    (destination.endsWith('/') || (!place.startsWith(unknown) && entryAt(realPath(place))?.isDirectory()));
  const made = isFolder ? sources.map((source) => `${destination}/${path.basename(source)}`) : [destination];
  return [...as('content', made), ...as('tree', made), ...(sourceReach ? as(sourceReach, sources) : [])];
}
