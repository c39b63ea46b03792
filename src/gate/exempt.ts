import picomatch from 'picomatch';
import { absent, type Change, type GitPath, modeOf, modes, pathText, type Version } from './change.js';
import { policyFile, type Rules } from './policy.js';

export const markdownGlob = '**/*.md';

// Markdown that an agent takes as orders is a program in all but name.
const instructionFile = /(^|\/)(agents|claude|gemini|skill)(\.[^/]*)?\.md$/i;
const instructionFolder = /(^|\/)(\.[^/]+|skills|commands|agents|prompts|plugins)\//i;

// A plan is reviewed as a file under `.git/`, where no tracked file can be.
export const planFolder = '.git/plan/';

export function isExempt({ path, before, after }: Change, rules: Rules): boolean {
  return [before, after].every((version) => isExemptVersion(path, version, rules));
}

export function isExemptVersion(path: GitPath, version: Version, rules: Rules): boolean {
  const name = pathText(path);
  if (name === policyFile || name.startsWith(planFolder) || rules.named.includes(name)) return false;
  const matching = rules.exempt.filter((glob) => matches(glob, name, version));
  return matching.length > 0 && !matching.some((glob) => glob.startsWith('!'));
}

const matchers = new Map<string, (name: string) => boolean>();

/** A glob that starts with `!` matches what it takes back. */
function matches(glob: string, name: string, version: Version): boolean {
  if (glob === markdownGlob) return isProse(name, version);
  const matcher = matchers.get(glob) ?? picomatch(glob.replace(/^!/, ''), { dot: true, flags: 's' });
  matchers.set(glob, matcher);
  return matcher(name);
}

function isProse(name: string, version: Version): boolean {
  const isPlainFile = version === absent || modeOf(version) === modes.file;
  return isPlainFile && name.endsWith('.md') && !instructionFile.test(name) && !instructionFolder.test(name);
}
