import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import { beginOutsideReview, findPending, finishOutsideReview, lookAt } from '../../commands/outside.js';
import { rulesByPathOf } from '../../config/rules.js';
import type { Config } from '../../config/schema.js';
import { unsatisfied } from '../../gate/decision.js';
import { strictestBlockOn } from '../../gate/path-rules.js';
import { digest } from '../../platform/digest.js';
import type { Answer } from '../../review/answer.js';
import { orBlockers } from '../../review/blockers.js';
import { answerExample } from '../../review/prompt.js';
import { dropPending } from '../../state/pending-reviews.js';
import type { Decision, EventOf } from '../event.js';
import { joinAnswers, readReply, unwrap } from './reply.js';
import { briefSubagent, declining, howToAnswer } from './subagent-brief.js';
import { causeAndRemedy, describeOutcome, doesNotCount } from './wording.js';

type SubagentEvent = EventOf<'subagent-start' | 'subagent-end'>;

/** No event tells us what a subagent was asked, so it is told here what its answer will cover. */
export async function startSubagent(session: Session, event: EventOf<'subagent-start'>): Promise<Decision> {
  try {
    const look = await lookAt(session, { kind: 'worktree' });
    const open = unsatisfied(look.items);
    const items = open.length > 0 ? open : look.items;
    if (items.length === 0) {
      return { context: 'review-gate: the worktree has no change that awaits a review.\n' };
    }
    const context = await briefSubagent(session, { ...look, items }, briefFile(session, event));
    const only = items.map(({ change }) => change.path);
    beginOutsideReview(session, tokenOf(event), { reviewer: event.type, source: 'subagent', only }, look);
    return { context };
  } catch (error) {
    return { context: doesNotCount(event.type, causeAndRemedy(error)) };
  }
}

/** A subagent with no readable answer is sent back once, and then let go. */
export async function endSubagent(
  session: Session,
  event: EventOf<'subagent-end'>,
  config: Config,
): Promise<Decision> {
  const token = tokenOf(event);
  const pending = findPending(session, token);
  if (!pending) return undefined;
  const finish = (context: string): Decision => {
    dropPending(session.layout, token);
    fs.rmSync(briefFile(session, event), { force: true });
    return { context };
  };
  if (event.text.includes(declining) && !event.text.includes('"findings"')) {
    return finish(doesNotCount(event.type, 'It says that it did not review the changes.'));
  }

  let answer: Answer | undefined;
  try {
    const question = { texts: [answerExample], blockOn: strictestBlockOn(rulesByPathOf(config)) };
    const read = (): Answer => joinAnswers(unwrap(event.text).map((reply) => readReply(reply, question)));
    answer = orBlockers(read, event.text, question);
    const outcome = await finishOutsideReview(token, answer, { cwd: session.cwd, env: session.env });
    return finish(describeOutcome(event.type, pending.scope, outcome));
  } catch (error) {
    const why = doesNotCount(event.type, causeAndRemedy(error));
    return answer || event.isRetry ? finish(why) : { deny: `${why}${howToAnswer}\n` };
  }
}

function tokenOf({ sessionId, id }: SubagentEvent): string {
  return JSON.stringify([sessionId, 'subagent', id]);
}

function briefFile({ layout }: Session, event: SubagentEvent): string {
  return path.join(layout.pending, `brief-${digest(tokenOf(event), 16)}.txt`);
}
