import type { Command } from 'commander';

export interface JsonFlag {
  json?: boolean;
}

const scopes = {
  staged: ['--staged', 'the index, instead of the worktree'],
  tracked: ['--tracked', 'what `git commit -a` would take: no untracked file'],
  commit: ['--commit <rev>', 'a commit and the debt under it'],
  range: ['--range <base..head>', 'all that a branch changes, from its merge base'],
  plan: ['--plan <file>', 'a plan or a spec, as text'],
} as const;

/** Each excludes the others. */
export function withScope(command: Command): Command {
  for (const [index, [flags, description]] of Object.values(scopes).entries()) {
    command.addOption(
      command.createOption(flags, description).conflicts(Object.keys(scopes).slice(index + 1)),
    );
  }
  return command;
}

export function withJson(command: Command): Command {
  return command.option('--json', 'print JSON');
}
