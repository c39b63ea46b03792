import { paragraphs } from '../../messages/lists.js';
import { exitCodes } from '../../platform/errors.js';
import { writeResult } from '../../platform/process.js';
import { count } from '../../platform/words.js';
import { describeIdentity } from '../../task/identity.js';
import { resumeTask, showTask, startTask } from '../../task/project.js';
import { taskFilePath } from '../../task/storage.js';
import { type JsonFlag, withJson } from '../options.js';
import { printJson, warn } from '../output.js';
import type { AddCommands } from '../program.js';

export const addTaskCommands: AddCommands = (program, act) => {
  const task = program.command('task').description('keep the checklist that says what the work is for');

  task
    .command('start')
    .description('begin work on an issue, and move any earlier checklist aside')
    .argument('<issue>', 'a number, or "none"')
    .option('--from <plan>', 'a Markdown plan to take the checklist from')
    .action(
      act(async (issue: string, { from }: { from?: string }) => {
        const { identity, items, movedTo } = await startTask({ issue, plan: from });
        if (movedTo) warn([`The earlier task file was moved to ${movedTo}.`]);
        if (from !== undefined && items === 0) warn([`${from} has no checkbox, such as "- [ ] Step".`]);
        const checklist = items > 0 ? `${count(items, 'step')} in ${taskFilePath}` : 'no checklist';
        writeResult(`Started ${describeIdentity(identity)}, with ${checklist}.\n`);
        return exitCodes.done;
      }),
    );

  task
    .command('resume')
    .description('keep the checklist if it is for the current work, or else move it aside')
    .action(
      act(async () => {
        const { identity, kept, warning } = await resumeTask();
        if (warning) warn([warning]);
        writeResult(`Resumed ${describeIdentity(identity)}, with ${kept ? taskFilePath : 'no checklist'}.\n`);
        return exitCodes.done;
      }),
    );

  withJson(task.command('show'))
    .description('print the checklist that a reviewer or an agent is given')
    .action(
      act(async ({ json }: JsonFlag) => {
        const { identity, checklist, warning } = await showTask();
        if (warning) warn([warning]);
        if (json) {
          printJson({ ...identity, checklist: checklist ?? null, warning: warning ?? null });
        } else {
          writeResult(paragraphs(checklist?.trimEnd() ?? `No checklist for ${describeIdentity(identity)}.`));
        }
        return exitCodes.done;
      }),
    );
};
