import path from 'node:path';
import { type Call, pathFrom, programName } from '../shell/call.js';
import { realPath, textIn } from '../shell/folders.js';
import { Arguments } from '../shell/options.js';

interface Rule {
  targets: string[];
  prerequisites: string[];
  recipe: string[];
}

const makefiles = ['GNUmakefile', 'makefile', 'Makefile'];
const defaultFiles: Record<string, string[]> = {
  make: makefiles,
  gmake: makefiles,
  just: ['justfile', 'Justfile', '.justfile'],
};

/**
 * The shell lines that a call of `make` or `just` may run, with both arms of every conditional.
 * `make -n` would know better, but runs `$(shell …)` before the user has allowed the command.
 */
export function recipesOf({ words, cwd: start }: Call): { text: string; cwd: string }[] {
  const program = programName(words[0]);
  if (!Object.hasOwn(defaultFiles, program)) return [];
  const read = new Arguments(words.slice(1), 'C|directory= f|file= makefile= justfile= I= o= W=');
  const cwd = realPath(read.values('directory').reduce(pathFrom, start));
  const named = read.value('file', 'makefile', 'justfile');
  const [text = ''] = (named ? [named] : (defaultFiles[program] ?? [])).flatMap(
    (name) => withIncludes(name, cwd, new Set()) ?? [],
  );
  const { rules, variables } = parse(text);
  const expand = (line: string, depth = 0): string =>
    line.replace(
      /\$\$|\$[({]([\w.-]+)[)}]|\{\{ *([\w-]+) *\}\}/g,
      (whole, inMake?: string, inJust?: string) => {
        if (whole === '$$') return '$';
        const value = depth < 3 ? variables.get(inMake ?? inJust ?? '') : undefined;
        return value === undefined ? '$UNKNOWN' : expand(value.slice(0, 200), depth + 1);
      },
    );

  // A number is the value of `-j`.
  const asked = read.operands.filter((word) => !/=|^\d+$/.test(word));
  const first = rules.find(({ targets }) => !/^\.|%/.test(targets[0] ?? '.'))?.targets[0] ?? '';
  const goals = new Set(asked.length > 0 ? asked : [variables.get('.DEFAULT_GOAL') ?? first]);
  const wordsIn = (list: string[]): string[] => expand(list.join(' ')).split(/\s+/);
  const byTarget = new Map<string, Rule[]>();
  for (const rule of rules) {
    for (const target of wordsIn(rule.targets)) byTarget.set(target, [...(byTarget.get(target) ?? []), rule]);
  }
  const patterns = [...byTarget.keys()].filter((target) => target.includes('%'));
  const lines = new Set<string>();
  // The set grows while it is gone through.
  for (const goal of goals) {
    const targets = byTarget.has(goal) ? [goal] : patterns.filter((pattern) => matches(pattern, goal));
    for (const { prerequisites, recipe } of targets.flatMap((target) => byTarget.get(target) ?? [])) {
      for (const name of wordsIn(prerequisites)) goals.add(name);
      for (const line of recipe) lines.add(expand(line).replace(/^[\s@+-]+/, ''));
    }
  }
  return [...lines].map((line) => ({ text: line, cwd }));
}

function withIncludes(name: string, cwd: string, seen: Set<string>): string | undefined {
  const file = path.resolve(cwd, name);
  if (seen.has(file)) return undefined;
  seen.add(file);
  return textIn(file)?.replace(/^(?:-?include|import) +(.*)/gm, (_, names: string) =>
    (names.match(/[^\s'"]+/g) ?? []).map((next) => withIncludes(next, cwd, seen) ?? '').join('\n'),
  );
}

function parse(text: string): { rules: Rule[]; variables: Map<string, string> } {
  const rules: Rule[] = [];
  const variables = new Map([['MAKE', 'make']]);
  const lines = text.replace(/^\ufeff/, '').replace(/\\\r?\n/g, ' ');
  for (const line of lines.split(/\r?\n/)) {
    const [, name, value = ''] = /^(?:export +)?([\w.-]+) *(?:::?|\?)?=(.*)/.exec(line) ?? [];
    const [, targets, prerequisites = '', inline] =
      /^@?([^\s#:][^#:]*)::?([^#;]*)(?:;(.*))?/.exec(line) ?? [];
    if (/^\s/.test(line)) rules.at(-1)?.recipe.push(line);
    else if (name) variables.set(name, value.trim().replace(/^(["'])([^"']*)\1$/, '$2'));
    else if (targets) {
      const recipe = inline ? [inline] : [];
      rules.push({ targets: targets.trim().split(/\s+/), prerequisites: [prerequisites.trim()], recipe });
    }
  }
  return { rules, variables };
}

function matches(pattern: string, name: string): boolean {
  const [start = '', end = ''] = pattern.split('%');
  return name !== '' && name.startsWith(start) && name.endsWith(end);
}
