export type Settings = Partial<Record<keyof typeof remarks, unknown>>;

const remarks = {
  reviewer:
    'Who reviews: "codex", "claude", "gemini" or {"command": [...]}. By default, one that is installed.',
  context: '"diff" keeps the reviewer to its prompt. By default it can read tracked files, but not secrets.',
  blockOn: 'The least severity that stops a commit: "blocker", "major", "minor" or "nit".',
  checkpoints: '"wip" lets a commit whose subject starts with WIP go in unreviewed. It then stops the push.',
  format: 'A formatter to run before each review, if a hook reformats what is committed.',
  passes: 'Reviews that each change needs. One with no findings is always enough.',
  observe: "Reviews by an agent's own tools that count.",
  mode: '"advise" prints the same messages and refuses nothing. Remove it to switch the gate on.',
  ledger: 'Where deferred findings go.',
};

const examples: Settings = {
  reviewer: 'codex',
  context: 'diff',
  blockOn: 'major',
  checkpoints: 'wip',
  format: ['npx', 'prettier', '--write', '--ignore-unknown'],
};

/** A new config: the given settings, and the most useful of the others commented out. */
export function starterConfig(settings: Settings): string {
  const entries = (Object.keys(remarks) as (keyof Settings)[]).flatMap((key) => {
    const value = settings[key] ?? examples[key];
    if (value === undefined) return [];
    return `  // ${remarks[key]}\n  ${key in settings ? '' : '// '}"${key}": ${JSON.stringify(value)},\n`;
  });
  return `{\n${entries.join('\n')}}\n`;
}
