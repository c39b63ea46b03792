import { type Dialect, isKnown, programName, unknown } from './call.js';
import { readFind } from './find.js';
import { Arguments, splitAt } from './options.js';

/** What a wrapper runs, and what it changes for it. */
export interface Wrapped {
  commands?: string[][];
  script?: string;
  dialect?: Dialect;
  /** The script's `$0`, `$1` and so on. */
  parameters?: string[];
  folder?: string;
  env?: Record<string, string | undefined>;
  clearsEnv?: boolean;
  fakesTerminal?: boolean;
  /** It runs any number of times, or later. */
  isUnsure?: boolean;
}

type Unwrap = (args: string[], input: string) => Wrapped | undefined;

/** Looks through a program that only runs another. For any other program there is nothing. */
export function unwrap([program, ...args]: string[], input: string): Wrapped | undefined {
  return wrappers.get(programName(program))?.(args, input);
}

const npxOptions = 'p|package= c|call= w|workspace= registry= prefix= cache=';

const table: Record<string, Unwrap> = {
  'sh bash dash zsh ksh ash': shell,
  'pwsh powershell': (args) => afterFlag(args, /^-c(o\w*)?$/i),
  cmd: (args) => afterFlag(args, /^\/+c$/i),
  'iex invoke-expression': (args) => ({ script: args.join(' '), dialect: 'powershell' }),
  'nohup setsid busybox noglob chronic winpty corepack caffeinate': prefix(''),
  exec: prefix('a='),
  time: prefix('f|format= o|output='),
  'nice ionice': prefix('n|adjustment= c|class='),
  stdbuf: prefix('i|input= o|output= e|error='),
  'strace ltrace': prefix('e= o= p= s='),
  'timeout gtimeout': prefix('k|kill-after= s|signal=', 1),
  'unbuffer faketty': (args) => ({ ...prefix('')(args, ''), fakesTerminal: true }),
  'env cross-env': (args) => withVariables(args, 'i|ignore-environment u|unset= C|chdir= S|split-string='),
  'sudo doas': (args) => withVariables(args, 'u|user= g|group= h|host= p|prompt= D|chdir= C= R= T= U='),
  'su runuser': (args) => scriptOf(new Arguments(args, 'c|command=').value('command')),
  'npx bunx pnpx': npx,
  'npm pnpm yarn bun': packageManager,
  'uv poetry pipenv bundle mise': ([verb = '', ...args]) =>
    /^(run|exec)$/.test(verb) ? prefix('')(args, '') : undefined,
  'node nodejs': (args) => {
    const read = new Arguments(args, '+e|eval= p|print= r|require= import=');
    return read.operands.length > 0 && !read.has('eval', 'print') ? { commands: [read.operands] } : undefined;
  },
  flock: (args) => {
    const [, ...words] = new Arguments(args, '+w|timeout= E=').operands;
    return words[0] === '-c' ? scriptOf(words[1]) : { commands: [words] };
  },
  watch: (args) => ({ script: new Arguments(args, '+n|interval=').operands.join(' '), isUnsure: true }),
  script: (args) => {
    const script = new Arguments(args, 'c|command=').value('command');
    // BSD's takes the command after the file.
    const [, ...words] = new Arguments(args, '+t=').operands;
    return { ...(scriptOf(script) ?? { commands: [words] }), fakesTerminal: true };
  },
  tmux: (args) => {
    const [verb = '', ...rest] = new Arguments(args, '+L= S= f=').operands;
    if (!/^(new|send|split)/.test(verb)) return undefined;
    const keys = new Arguments(rest, '+s= t= n= c= x= y= e=').operands;
    const script = keys.map((key) => key.replace(/^(Enter|C-m)$/, '\n')).join(' ');
    return { script, fakesTerminal: true, isUnsure: true };
  },
  expect: (args, input) => {
    const spawned = /\bspawn ([^;\n]*)/.exec(new Arguments(args, 'c=').value('c') ?? input);
    return spawned ? { script: spawned[1], fakesTerminal: true } : undefined;
  },
  xargs,
  find: (args) => {
    const { commands } = readFind(args);
    return commands.length > 0 ? { commands, isUnsure: true } : undefined;
  },
};

const wrappers = byName(table);

/** Spreads a table whose keys list several programs each. */
export function byName<Value>(entries: Record<string, Value>): Map<string, Value> {
  return new Map(
    Object.entries(entries).flatMap(([names, value]) =>
      names.split(' ').map((name) => [name, value] as const),
    ),
  );
}

function prefix(spec: string, skipped = 0): Unwrap {
  return (args) => ({ commands: [new Arguments(args, `+${spec}`).operands.slice(skipped)] });
}

function scriptOf(script: string | undefined): Wrapped | undefined {
  return script === undefined ? undefined : { script };
}

function shell(args: string[], input: string): Wrapped | undefined {
  const dashed = args.map((word) => word.replace(/^\+(?=[a-zA-Z]+$)/, '-'));
  const read = new Arguments(dashed, '+c s n o= O= rcfile= version');
  if (read.has('n', 'version')) return undefined;
  const [first, ...parameters] = read.operands;
  if (read.has('c')) return { script: first ?? '', parameters };
  if (first === undefined || first === '-' || read.has('s')) {
    return { script: input, parameters: ['sh', ...read.operands] };
  }
  return { commands: [read.operands] };
}

function afterFlag(args: string[], flag: RegExp): Wrapped | undefined {
  const index = args.findIndex((word) => flag.test(word));
  return index < 0 ? undefined : { script: args.slice(index + 1).join(' '), dialect: 'powershell' };
}

function withVariables(args: string[], spec: string): Wrapped {
  const read = new Arguments(args[0] === '-' ? ['-i', ...args.slice(1)] : args, `+${spec}`);
  const words = [
    ...read.values('split-string').flatMap((line) => line.trim().split(/\s+/)),
    ...read.operands,
  ];
  const start = [...words, ''].findIndex((word) => !/^\w+=/.test(word));
  const removed = read.values('unset').map((name) => [name, undefined]);
  return {
    commands: [words.slice(start)],
    env: Object.fromEntries([...removed, ...words.slice(0, start).map((word) => splitAt(word, '='))]),
    clearsEnv: read.has('ignore-environment'),
    folder: read.value('chdir'),
  };
}

function npx(args: string[]): Wrapped {
  const read = new Arguments(args, `+${npxOptions}`);
  const [name = '', ...rest] = read.operands;
  const words = [name.replace(/(?<=.)@[^/]*$/, ''), ...(rest[0] === '--' ? rest.slice(1) : rest)];
  return scriptOf(read.value('call')) ?? { commands: [words] };
}

function packageManager(args: string[]): Wrapped | undefined {
  const read = new Arguments(args, '+C|dir= cwd= prefix= F|filter=');
  const words = read.operands[0] === 'run' ? read.operands.slice(1) : read.operands;
  const folder = read.value('dir', 'cwd');
  if (/^(exec|x|dlx)$/.test(words[0] ?? '')) return { ...npx(words.slice(1)), folder };
  return words[0] === 'review-gate' ? { ...npx(words), folder } : undefined;
}

function xargs(args: string[], input: string): Wrapped {
  const read = new Arguments(
    args,
    '+I= i|replace? n|max-args= P|max-procs= L= s= d|delimiter= a|arg-file= E=',
  );
  const text = read.has('arg-file', 'delimiter') || !isKnown(input) ? unknown : input.trim();
  const marker = read.value('I', 'replace') || (read.has('replace') ? '{}' : undefined);
  const words = read.operands.length > 0 ? read.operands : ['echo'];
  if (!marker) return { commands: [[...words, ...text.split(/\s+/).filter(Boolean)]], isUnsure: true };
  const lines = text.length > 1000 ? [unknown] : text.split('\n', 20);
  return {
    commands: lines.map((line) => words.map((word) => word.split(marker).join(line))),
    isUnsure: true,
  };
}
