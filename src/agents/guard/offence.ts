import { printable } from '../../platform/printable.js';

const commitAsUsual = 'Run it without that. If the gate then refuses, it says what to do.';
const askUser = 'Leave it as it is. If it has to change, ask the user to change it.';

/** What is wrong, and what to do now. */
const rules = {
  'no-verify': ["--no-verify, or -n, skips git's hooks", commitAsUsual],
  override: ['this overrides the settings that make git run its hooks', commitAsUsual],
  'raw-push': ["this pushes without running git's hooks", 'Use `git push`.'],
  'hook-setting': ['this changes the settings that make git run its hooks', askUser],
  'git-config': [
    "this writes to git's config file, which can switch its hooks off",
    'Use `git config NAME VALUE` for any setting that is not about hooks.',
  ],
  hooks: ["this changes the gate's git hooks", askUser],
  state: [
    "this changes the gate's program or its records",
    'Leave them as they are. If they seem broken, `review-gate doctor` says what to do.',
  ],
  'agent-settings': ["this changes a file that holds an agent's hook settings", askUser],
  sweep: ["this would take away untracked files that hold an agent's hook settings", askUser],
  trust: [
    'this could make local commits look as if they came from a remote, and those need no review',
    'Use `git fetch` from the real remote to update its branches.',
  ],
  person: ['only a person may run this', 'Ask the user to run it in a terminal of their own.'],
  disguise: [
    'this makes an agent look like a person',
    'Run it with nothing around it. If it needs a person, ask the user.',
  ],
  'hook-call': [
    'only git, an agent or a reviewer calls these hooks',
    'Use `review-gate status` for the verdict, and `review-gate review` for a review.',
  ],
  'not-plain': [
    "git's hooks do not run in this shell, and it is not clear what this would commit or push",
    'Run it as a plain command: `git commit` or `git push` in a call of its own, with every argument spelled out.\nRun what comes before it, such as `git add`, in an earlier call.',
  ],
} as const;

export type Rule = keyof typeof rules;

export interface Offence {
  rule: Rule;
  /** The command, or the path, that breaks it. */
  part: string;
  /** In place of the rule's own. */
  remedy?: string;
}

const longestPart = 160;

/** `program` is how the agent's shell can call review-gate. */
export function describeOffence(
  { rule, part, remedy = rules[rule][1] }: Offence,
  { program = 'review-gate', isAdvice = false },
): string {
  const [reason] = rules[rule];
  const outcome = isAdvice ? 'would be denied, but the mode is "advise"' : 'denied';
  return describe(
    outcome,
    reason,
    part,
    remedy.replaceAll('`review-gate', () => `\`${printable(program)}`),
  );
}

/** For a line that is past one of the reader's limits. */
export function describeExcess(excess: string, line: string): string {
  const remedy = 'Split it into smaller commands, and write long text with a file tool.';
  return describe('denied', `this command cannot be checked, because ${excess}`, line, remedy);
}

function describe(outcome: string, reason: string, part: string, remedy: string): string {
  const shown = part.length > longestPart ? `${part.slice(0, longestPart).toWellFormed()}…` : part;
  return `review-gate: ${outcome}: ${reason}.\n\n  ${printable(shown)}\n\n${remedy}\n`;
}
