import { randomUUID } from 'node:crypto';
import type { Assessment } from '../check/assess.js';
import type { Session } from '../check/session.js';
import type { FileStatus } from '../gate/file-status.js';
import type { Cost } from '../gate/record.js';
import { withoutHolds } from '../gate/record.js';
import { digest } from '../platform/digest.js';
import { GateError, toGateError } from '../platform/errors.js';
import { count } from '../platform/words.js';
import { KeptReplies } from '../state/kept-replies.js';
import { type Answer, answerSchema, parseAnswer } from './answer.js';
import { type Batch, toBatches } from './batches.js';
import { totalCost } from './cost.js';
import { type FileDiff, isNew } from './file-diff.js';
import { runPaced } from './pace.js';
import { type Brief, writePrompt } from './prompt.js';
import { filesOf, raiseFindings } from './raise.js';
import { openFindingsByFile, recordReview } from './record.js';
import type { Reviewer } from './reviewers/index.js';
import { type Masker, maskBrief, maskerOf } from './secrets/index.js';

export interface Progress {
  reviewer: string;
  files: number;
  /** Of all the prompts together. */
  bytes: number;
  calls: number;
  /** How many calls have been answered. */
  done: number;
}

export interface Consultation {
  reviewer: Reviewer;
  fileDiffs: FileDiff[];
  unshownFiles: FileStatus[];
  /** What every call is told, given the files that it shows. */
  background: (
    fileDiffs: FileDiff[],
  ) => Pick<Brief, 'subject' | 'blockOn' | 'instructions' | 'task' | 'settled' | 'displaced'>;
  dispute?: Brief['dispute'];
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

interface Call {
  prompt: string;
  result?: { answer: Answer; cost: Cost };
}

/** Puts the diffs to the reviewer, and records each batch as soon as all of it has been answered. */
export async function consult(
  session: Session,
  assessment: Assessment,
  consultation: Consultation,
): Promise<void> {
  const { reviewer, fileDiffs, onProgress, signal } = consultation;
  const round = randomUUID();
  const masker = await maskerOf(session.git);
  const jobs = toBatches(fileDiffs).map((batch) => ({ batch, calls: callsFor(batch, consultation, masker) }));
  // A file that takes many calls is covered only by all of them, so their answers wait here for a retry.
  const kept = new KeptReplies(session.layout);
  const prompts = jobs.flatMap(({ calls }) => calls).filter((call) => !kept.find(keyFor(reviewer, call)));
  const progress = {
    reviewer: reviewer.name,
    files: fileDiffs.length,
    bytes: bytesOf(prompts),
    calls: prompts.length,
    done: 0,
  };
  onProgress?.({ ...progress });

  let recorded = 0;
  const tasks = jobs.flatMap(({ batch, calls }) =>
    calls.map((call) => async (): Promise<void> => {
      const started = Date.now();
      const request = { prompt: call.prompt, schema: answerSchema, cwd: session.repo.top, signal };
      const earlier = kept.find(keyFor(reviewer, call));
      const { text, tokens } = earlier ?? (await reviewer.ask(request));
      call.result = {
        answer: parseAnswer(text),
        cost: { milliseconds: Date.now() - started, bytes: bytesOf([call]), tokens },
      };
      if (calls.length > 1) kept.keep(keyFor(reviewer, call), { text, tokens });
      if (!earlier) onProgress?.({ ...progress, done: ++progress.done });
      if (!calls.every(({ result }) => result)) return;
      await recordBatch(
        session,
        assessment,
        { ...consultation, fileDiffs: batch.fileDiffs },
        { round, calls },
      );
      for (const finished of calls) kept.drop(keyFor(reviewer, finished));
      recorded += batch.fileDiffs.length;
    }),
  );
  const [error] = await runPaced(tasks, signal);
  if (error === undefined) return;
  const { kind, message, remedy } = toGateError(error);
  const saved =
    recorded > 0
      ? `Try again: what was finished (${count(recorded, 'file')}) is kept, and is not sent twice.`
      : undefined;
  throw new GateError(kind, message, [saved, remedy].filter(Boolean).join('\n') || undefined);
}

function callsFor(
  { fileDiffs, parts }: Batch,
  { unshownFiles, background, dispute }: Consultation,
  masker: Masker,
): Call[] {
  const open = openFindingsByFile({ fileDiffs, unshownFiles }).map(withoutHolds);
  const common = { ...background(fileDiffs), open, dispute };
  return parts.map((diff) => ({ prompt: writePrompt(maskBrief(masker, { ...common, diff })) }));
}

async function recordBatch(
  session: Session,
  assessment: Assessment,
  { reviewer, fileDiffs, unshownFiles, dispute }: Consultation,
  { round, calls }: { round: string; calls: Call[] },
): Promise<void> {
  const results = calls.flatMap(({ result }) => result ?? []);
  const raised = await raiseFindings(
    session.git,
    results.flatMap(({ answer }) => answer.findings),
    filesOf(fileDiffs),
  );
  // Asking again proves nothing. A finding goes only on the strength of a change or an argument.
  const resolved = results
    .flatMap(({ answer }) => answer.resolved)
    .filter((id) => fileDiffs.some(isNew) || id === dispute?.id);
  const cost = totalCost(results.map((result) => result.cost));
  const note = dispute && `Dispute of ${dispute.id}: ${dispute.reason}`;
  const about = {
    reviewer: reviewer.name,
    source: 'review',
    round,
    fingerprint: assessment.snapshot?.fingerprint.id,
    note,
    cost,
  } as const;
  await recordReview(session, assessment, { fileDiffs, unshownFiles, raised, resolved, about });
}

function keyFor({ name }: Reviewer, { prompt }: Call): string {
  return digest(`${name}\n${prompt}`);
}

function bytesOf(calls: Call[]): number {
  return calls.reduce((total, { prompt }) => total + Buffer.byteLength(prompt), 0);
}
