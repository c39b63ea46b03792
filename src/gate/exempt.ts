import picomatch from 'picomatch';
import { absent, type Change, type GitPath, modeOf, modes, pathText, type Version } from './change.js';
import { hasRule } from './path-rules.js';
import { policyFile, type Rules } from './policy.js';

export const markdownGlob = '**/*.md';

// What an agent takes as orders is a program in all but name.
const instructionFile = /^((agents|claude|gemini|skill)(\..*)?\.md|\.(cursor|windsurf|cline)rules)$/is;
const instructionFolder = /^(skills|commands|agents|prompts|plugins)$/i;
const proseFile = /\.(md[cx]?|markdown|txt|prompt)$/i;

// A plan is reviewed as a file under `.git/`, where no tracked file can be.
export const planFolder = '.git/plan/';

export function isExempt({ path, before, after, formerPath }: Change, rules: Rules): boolean {
  return !formerPath && [before, after].every((version) => isExemptVersion(path, version, rules));
}

export function isExemptVersion(path: GitPath, version: Version, rules: Rules): boolean {
  const name = pathText(path);
  if (name === policyFile || name.startsWith(planFolder) || rules.named.includes(name)) return false;
  const matching = rules.exempt.filter((glob) => matches(glob, name));
  if (matching.length === 0 || matching.some((glob) => glob.startsWith('!'))) return false;
  if (rules.instructions?.some((pattern) => isInAnyFolder(pattern, name))) return false;
  if (hasRule(path, rules)) return false;
  const parts = protectedParts(name, version);
  return matching.some((glob) => parts.every((part) => glob.split(/[/{,}]/).includes(part) || glob === name));
}

export function isGlob(pattern: string): boolean {
  return /[*?[{(]/.test(pattern);
}

function isInAnyFolder(pattern: string, name: string): boolean {
  return `/${name}`.endsWith(`/${pattern}`) || (isGlob(pattern) && matches(`**/${pattern}`, name));
}

const matchers = new Map<string, (name: string) => boolean>();

/** A glob that starts with `!` matches what it takes back. */
export function matches(glob: string, name: string): boolean {
  // Most projects have no other, and their hooks need not compile it.
  if (glob === markdownGlob) return name.endsWith('.md');
  const matcher = matchers.get(glob) ?? picomatch(glob.replace(/^!/, ''), { dot: true, flags: 's' });
  matchers.set(glob, matcher);
  return matcher(name);
}

/** The parts of a path that make a file more than prose. No wildcard stands for one: a glob has to write it out. */
function protectedParts(name: string, version: Version): string[] {
  const folders = name.split('/');
  const file = folders.pop() as string;
  const isPlain = (version === absent || modeOf(version) === modes.file) && !instructionFile.test(file);
  const holdsOrders = (folder: string): boolean =>
    folder.startsWith('.') || (instructionFolder.test(folder) && proseFile.test(file));
  return [...folders.filter(holdsOrders), ...(isPlain ? [] : [file])];
}
