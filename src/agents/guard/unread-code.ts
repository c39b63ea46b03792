import { type Call, isKnown, programName } from '../shell/call.js';
import { mentionedIn, type Submission } from './submission.js';

type Plan = Submission['plan'];

export const interpreter = /^(python[\d.]*|node|nodejs|deno|bun|perl|ruby|php)$/;
const startsPrograms = /\b(exec|spawn|system|subprocess|popen)/i;
const runsNothingHere = /^(man|tldr|ssh|docker|podman|kubectl|review-gate)$/;

/** A commit or push that may be hidden in code that we cannot read. It matters only where no hook will run. */
export function planOfCode({ words: [program = '', ...args], text, input }: Call): Plan | undefined {
  const name = programName(program);
  if (!isKnown(name)) return mentionedIn(text);
  if (interpreter.test(name)) {
    const code = [...args, input].join(' ');
    return startsPrograms.test(code) ? mentionedIn(code) : undefined;
  }
  // It may be a wrapper that we do not know.
  const start = runsNothingHere.test(name) ? -1 : args.indexOf('git');
  return start < 0 ? undefined : mentionedIn(args.slice(start, start + 4).join(' '));
}

/** The same for a whole file, where prose abounds: only a string that starts with the command counts. */
export function planOfProgram(source: string): Plan | undefined {
  const calls = source.match(/["'`]git(["'],\s*\[?\s*["']| )(commit|push)\b/g) ?? [];
  return startsPrograms.test(source) ? mentionedIn(calls.join(';').replaceAll('\n', ' ')) : undefined;
}
