import { assess } from '../../check/assess.js';
import type { Session } from '../../check/session.js';
import type { Config } from '../../config/schema.js';
import { paragraphs } from '../../messages/lists.js';
import { ownCommand } from '../../messages/own-command.js';
import { reportOn } from '../../messages/status-report.js';
import type { AgentName } from '../../platform/agents.js';
import { printable } from '../../platform/printable.js';
import { asData } from '../../review/fence.js';
import { checklistToInject, taskFilePath } from '../../task/index.js';
import type { Decision } from '../event.js';
import { causeAndRemedy, cut, listFindings, longestContext, shortLine } from './wording.js';

// For the heading and the marks around the checklist.
const checklistFrame = 300;

/** What an agent needs to know at a start, a resume, or after a compaction. */
export async function briefSession(session: Session, agent: AgentName, config: Config): Promise<Decision> {
  const known = [workflow(session, agent, config).join('\n'), await openFindings(session)];
  const room = longestContext - paragraphs(...known).length - checklistFrame;
  return { context: paragraphs(...known, await task(session, room)) };
}

function workflow(session: Session, agent: AgentName, { mode, observe, plan }: Config): string[] {
  const command = printable(ownCommand(session));
  // Their sandboxes have no network, and Codex's cannot write under .git.
  const steps =
    agent === 'codex' || agent === 'cursor'
      ? {
          review: 'call the `review` tool of the review-gate MCP server (a review cannot run in your shell)',
          status: 'its `status` tool',
          dispute: 'call its `dispute` tool',
          plan: 'call its `review` tool with `plan`',
        }
      : {
          review: `run \`${command} review\``,
          status: `\`${command} status\``,
          dispute: `run \`${command} dispute ID --reason TEXT\``,
          plan: `run \`${command} review --plan FILE\``,
        };
  const reviewers = [...observe.tools, ...observe.subagents];
  return [
    `review-gate ${mode === 'advise' ? 'warns of' : 'refuses'} a commit or push here that holds changes no reviewer was shown.`,
    `- When the work is ready, ${steps.review}. Fix what it finds, review again, then commit.`,
    `- For what is left and the next step, use ${steps.status}.`,
    `- If a finding is wrong, ${steps.dispute}. Only the user can approve, dismiss a blocker or switch the gate off.`,
    ...(reviewers.length > 0 ? [`- Reviews by these count too: ${shortLine(reviewers.join(', '))}.`] : []),
    ...(plan?.before.length
      ? [`- Before the skills ${shortLine(plan.before.join(', '))}, ${steps.plan}.`]
      : []),
  ];
}

async function openFindings(session: Session): Promise<string | undefined> {
  try {
    const { findings } = reportOn(session, await assess(session));
    return findings.length > 0 ? listFindings(findings) : undefined;
  } catch (error) {
    return `The open findings could not be read. ${causeAndRemedy(error)}`;
  }
}

async function task({ repo, env }: Session, room: number): Promise<string | undefined> {
  const { checklist, warning } = await checklistToInject(repo, env);
  if (checklist === undefined) return warning;
  return asData(`The current task, from ${taskFilePath}`, 'task', cut(checklist.trimEnd(), room));
}
