import type { Command } from 'commander';

export interface JsonFlag {
  json?: boolean;
}

export function withScope(command: Command): Command {
  return command
    .addOption(
      command.createOption('--staged', 'the index, instead of the worktree').conflicts(['commit', 'plan']),
    )
    .addOption(
      command
        .createOption('--tracked', 'what `git commit -a` would take: no untracked file')
        .conflicts(['staged', 'commit', 'plan']),
    )
    .addOption(command.createOption('--commit <rev>', 'a commit and the debt under it').conflicts('plan'))
    .option('--plan <file>', 'a plan or a spec, as text');
}

export function withJson(command: Command): Command {
  return command.option('--json', 'print JSON');
}
