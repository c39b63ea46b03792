import fs from 'node:fs';
import path from 'node:path';
import { assess } from '../../check/assess.js';
import { recentReviews } from '../../check/rounds.js';
import type { Session } from '../../check/session.js';
import type { Config } from '../../config/schema.js';
import { planFolder } from '../../gate/exempt.js';
import { describeNext, paragraphs } from '../../messages/lists.js';
import { ownCommand } from '../../messages/own-command.js';
import { describeRefusal } from '../../messages/refusal.js';
import { displayPath } from '../../messages/status-report.js';
import { printable } from '../../platform/printable.js';
import type { Decision, EventOf } from '../event.js';
import { wordsIn } from './call-input.js';
import { documentsIn, likeliestPlans } from './named-plans.js';
import { causeAndRemedy } from './wording.js';

/** Holds a skill back until the plan, as it now reads, has met the floor with no open blocker. */
export async function gatePlan(session: Session, skill: EventOf<'skill'>, config: Config): Promise<Decision> {
  const action = `the skill ${skill.name}`;
  const refusal = await objection(session, action, plansFor(session, skill.args, config), config).catch(
    (error: unknown) => `review-gate: ${printable(action)} needs a reviewed plan. ${causeAndRemedy(error)}\n`,
  );
  if (refusal === undefined) return undefined;
  return config.mode === 'advise' ? { context: refusal } : { deny: refusal };
}

async function objection(
  session: Session,
  action: string,
  plans: string[],
  config: Config,
): Promise<string | undefined> {
  if (plans.length === 0) {
    return paragraphs(
      `review-gate: ${printable(action)} needs a reviewed plan. Its arguments name none, and none has been reviewed here.`,
      describeNext(
        "Write the plan to a file, and get a review with that file's name",
        `${ownCommand(session)} review --plan FILE`,
      ),
    );
  }
  for (const file of plans) {
    const { state, items, scope } = await assess(session, { scope: { kind: 'plan', file } });
    if (state !== 'satisfied') return describeRefusal(session, { action, items, config, scope });
  }
  return undefined;
}

/** A name that leads nowhere is kept, so that a slip of the pen cannot fall back on an older plan. */
function plansFor(session: Session, args: string, config: Config): string[] {
  const withoutExtension = wordsIn(args)
    .map((word) => `${word}.md`)
    .filter((name) => name.includes('/') && fs.existsSync(path.resolve(session.cwd, name)));
  const named = documentsIn(session, [args, ...withoutExtension], config);
  const present = named.filter((file) => fs.existsSync(file));
  if (present.length > 0) return likeliestPlans(session, present, config);
  return named.length > 0 ? named.slice(-1) : lastReviewed(session);
}

function lastReviewed({ records, repo }: Session): string[] {
  const plan = recentReviews(records)
    .flatMap(({ changes }) => changes)
    .find((change) => change.path.startsWith(planFolder));
  return plan ? [path.resolve(repo.top, displayPath(plan.path))] : [];
}
