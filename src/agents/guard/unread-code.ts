import { type Call, isKnown, programName, unknown } from '../shell/call.js';
import type { Submission } from './submission.js';

type Plan = Submission['plan'];

const interpreter = /^(python[\d.]*|node|nodejs|deno|bun|perl|ruby|php)$/;
const runsNothingHere = /^(man|tldr|ssh|docker|podman|kubectl|review-gate)$/;

/** A commit or push that may be hidden in code that we cannot read. It matters only where no hook will run. */
export function planOfCode({ words: [program = '', ...args], text, input }: Call): Plan | undefined {
  const name = programName(program);
  if (!isKnown(name)) return mentionedIn(text);
  if (interpreter.test(name)) {
    const code = [...args, input].join(' ');
    return /\b(exec|spawn|system|subprocess|popen)/i.test(code) ? mentionedIn(code) : undefined;
  }
  // It may be a wrapper that we do not know.
  const start = runsNothingHere.test(name) ? -1 : args.indexOf('git');
  return start < 0 ? undefined : mentionedIn(args.slice(start, start + 4).join(' '));
}

export function mentionedIn(code: string): Plan | undefined {
  const verbs = [...code.matchAll(/\bgit\W[^\n;]{0,80}?\b(commit|push)\b/g)].map(([, verb]) => verb);
  if (verbs.includes('push')) return { kind: 'push' };
  return verbs.length > 0 ? { kind: 'commit', message: unknown } : undefined;
}
