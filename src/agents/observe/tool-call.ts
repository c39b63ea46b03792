import type { Session } from '../../check/session.js';
import type { Scope } from '../../check/work.js';
import { beginOutsideReview, finishOutsideReview } from '../../commands/outside.js';
import { rulesByPathOf } from '../../config/rules.js';
import type { Config } from '../../config/schema.js';
import { strictestBlockOn } from '../../gate/path-rules.js';
import { paragraphs } from '../../messages/lists.js';
import { ifPossible, unavailableError } from '../../platform/errors.js';
import type { Answer } from '../../review/answer.js';
import type { Question } from '../../review/blockers.js';
import { orBlockers } from '../../review/blockers.js';
import { answerExample } from '../../review/prompt.js';
import { dropPending, readPending, savePending } from '../../state/pending-reviews.js';
import type { Decision, EventOf } from '../event.js';
import { argument, textsIn } from './call-input.js';
import { type Listing, listFindingsFiles, readFindingsFiles } from './findings-files.js';
import { joinAnswers, readReply, unwrap } from './reply.js';
import { subjectOf } from './subject.js';
import { excludeToolFolders } from './tool-folders.js';
import { causeAndRemedy, describeOutcome, doesNotCount } from './wording.js';

/** What the end of a call needs to know of its start. */
type Start = { fault: string } | { fault?: undefined; scope: Scope; before: Listing; shown: string[] };

const whatToAskFor = `Ask the reviewer to answer with this JSON and nothing else, with "findings":[] if it finds nothing:\n${answerExample}`;

/** Says nothing and denies nothing: the tool may be in use for something else, and not every host relays words here. */
export async function startToolCall(
  session: Session,
  call: EventOf<'tool-start'>,
  config: Config,
): Promise<Decision> {
  const start = await begin(session, call, config).catch((error: unknown) => ({
    fault: causeAndRemedy(error),
  }));
  savePending(session.layout, tokensOf(call).start, start);
  return undefined;
}

export async function endToolCall(
  session: Session,
  call: EventOf<'tool-end'>,
  config: Config,
): Promise<Decision> {
  const tokens = tokensOf(call);
  const start = readPending<Start>(session.layout, tokens.start, () => true);
  // The project and a plugin may both report the call. The first report has been answered.
  if (!start) return undefined;
  dropPending(session.layout, tokens.start);
  try {
    await excludeToolFolders(session);
    if (start.fault !== undefined) return { context: doesNotCount(call.tool, start.fault) };
    const question = { texts: textsIn(call.input), blockOn: strictestBlockOn(rulesByPathOf(config)) };
    const answer = orBlockers(() => answerOf(session, call, start, question), call.text, question);
    const outcome = await finishOutsideReview(tokens.review, answer, { cwd: session.cwd, env: session.env });
    return { context: describeOutcome(call.tool, start.scope, outcome) };
  } catch (error) {
    dropPending(session.layout, tokens.review);
    return { context: paragraphs(doesNotCount(call.tool, causeAndRemedy(error)).trim(), whatToAskFor) };
  }
}

async function begin(session: Session, call: EventOf<'tool-start'>, config: Config): Promise<Start> {
  const before = listFindingsFiles(session.cwd);
  await excludeToolFolders(session);
  const { only, ...look } = await subjectOf(session, call, config);
  const shown = [...new Set(textsIn(call.input).flatMap((text) => text.match(/F-[0-9a-f]{8}/g) ?? []))];
  beginOutsideReview(
    session,
    tokensOf(call).review,
    { reviewer: call.tool, source: 'tool', only, shown },
    look,
  );
  return { scope: look.assessment.scope, before, shown };
}

function answerOf(
  { cwd }: Session,
  call: EventOf<'tool-end'>,
  { scope, before, shown }: Start & { fault?: undefined },
  { blockOn }: Pick<Question, 'blockOn'>,
): Answer {
  if (call.failed) throw unavailableError(`It failed: ${call.text.slice(0, 300)}`);
  const texts = textsIn(call.input);
  const replies = unwrap(call.text);
  const read = (reply: string): Answer => readReply(reply, { texts, blockOn });
  const hasTwoReviewers = replies.length > 1 || argument(call.input, 'reviewType') === 'full';
  const filed = readFindingsFiles({ folder: cwd, before, scope, texts, hasTwoReviewers });
  if (!filed) return joinAnswers(replies.map(read));
  // A findings file has no list of what is resolved. It repeats each earlier finding that still stands.
  const replied = replies.flatMap(
    (reply) => ifPossible(() => orBlockers(() => read(reply), reply, { texts, blockOn }))?.findings ?? [],
  );
  return { findings: [...filed, ...replied], resolved: shown };
}

function tokensOf({
  sessionId,
  tool,
  callId,
}: EventOf<'tool-start' | 'tool-end'>): Record<'start' | 'review', string> {
  const review = JSON.stringify([sessionId, tool, callId]);
  return { review, start: `start of ${review}` };
}
