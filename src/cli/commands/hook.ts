import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beginScriptReview, finishScriptReview } from '../../commands/outside.js';
import { findRepository } from '../../git/repository.js';
import { prePush } from '../../hooks/pre-push.js';
import { runUnlessWired } from '../../hooks/run.js';
import { type ExitCode, exitCodes } from '../../platform/errors.js';
import { writeResult } from '../../platform/process.js';
import { shFile } from '../../platform/programs/system.js';
import { packageFolders } from '../../setup/program-copy.js';
import { isInstalled } from '../../state/installation.js';
import { stateLayout } from '../../state/layout.js';
import { printStatus, warn } from '../output.js';
import { runPreCommit } from '../pre-commit.js';
import { type AddCommands, hookCommand } from '../program.js';

export const addHookCommands: AddCommands = (program, act) => {
  const hook = hookCommand(program);

  hook.command('pre-commit').description('judge the index').allowExcessArguments().action(act(runPreCommit));

  hook
    .command('reference-transaction')
    .description('judge a commit that was made just now')
    .argument('<state>')
    .action(act(async (state: string) => referenceTransaction(state)));

  hook
    .command('pre-push')
    .description('refuse debt')
    .argument('[remote]')
    .argument('[url]')
    .action(
      act((remote?: string, url?: string) =>
        runUnlessWired('pre-push', (session) =>
          prePush(session, { remote, url, input: fs.readFileSync(0, 'utf8') }),
        ),
      ),
    );

  hook
    .command('pre-review')
    .description('begin an outside review, and print its token')
    .action(
      act(async () => {
        writeResult(`${await beginScriptReview()}\n`);
        return exitCodes.done;
      }),
    );

  hook
    .command('post-review')
    .description("record an outside review, with the reviewer's answer on stdin")
    .argument('<token>')
    .action(
      act(async (token: string) => {
        const { report, moved } = await finishScriptReview(token, fs.readFileSync(0, 'utf8'));
        warn(
          moved.slice(0, 10).map((path) => `${path} changed while the review ran, and is not covered by it.`),
        );
        return printStatus(Promise.resolve(report), {});
      }),
    );
};

/** Which ref updates to judge is the launcher's to decide, and is written only there. */
async function referenceTransaction(state: string): Promise<ExitCode> {
  const { commonDir } = await findRepository({ cwd: process.cwd(), env: process.env });
  const layout = stateLayout(commonDir);
  const launcher = path.join(
    isInstalled(layout) ? layout.bin : packageFolders().launchers,
    'reference-transaction',
  );
  const [shell, ...args] = shFile(launcher, [state], process.env);
  const { status } = spawnSync(shell, args, { stdio: 'inherit' });
  return (status ?? exitCodes.unavailable) as ExitCode;
}
