import { randomUUID } from 'node:crypto';
import type { Assessment } from '../check/assess.js';
import type { Session } from '../check/session.js';
import { isWholeRange } from '../check/work.js';
import { reviewerId } from '../config/reviewers.js';
import type { Change } from '../gate/change.js';
import { afterOf, keyOf } from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { isAsSevereAs } from '../gate/finding.js';
import { demandsOn } from '../gate/path-rules.js';
import { type RecordedFinding, withoutHolds } from '../gate/record.js';
import { digest } from '../platform/digest.js';
import { GateError, toGateError } from '../platform/errors.js';
import { count } from '../platform/words.js';
import { type KeptBatch, KeptBatches, KeptCall } from '../state/kept-calls.js';
import { answerSchema } from './answer-schema.js';
import { type Answered, type Job, type PlacedLineup, warningsOf } from './ask.js';
import type { BackgroundOf } from './background/index.js';
import { type Batch, toBatches } from './batches.js';
import { awaitCall, type Call, isBegun, leftAnswer } from './call/await.js';
import { totalCost } from './cost.js';
import type { FileDiff } from './file-diff.js';
import { runPaced } from './pace.js';
import { type Brief, writePrompt } from './prompt.js';
import { filesOf, raiseFindings } from './raise.js';
import { hasChangedSince, openFindingsByFile, type ReviewResult, recordReview } from './record.js';
import { toReviewer } from './reviewers/index.js';
import { type Masker, maskBrief, maskerOf } from './secrets/index.js';
import type { Tools } from './tools/index.js';

export interface Progress {
  reviewer: string;
  files: number;
  /** Of the prompts that are yet to be sent. */
  bytes: number;
  calls: number;
  /** How many of them an earlier run began. */
  begun: number;
  /** How many have been answered. */
  done: number;
}

/** What one reviewer is asked. */
export interface Consultation {
  assessment: Assessment;
  lineup: PlacedLineup;
  fileDiffs: FileDiff[];
  unshownFiles: FileStatus[];
  background: BackgroundOf;
  dispute?: Brief['dispute'];
  tools?: Tools;
  signal?: AbortSignal;
}

/** One call of a batch. */
interface Part {
  prompt: string;
  call: Call;
  result?: Result;
}

type Result = Answered & { raised: RecordedFinding[] };

type Sitting = Consultation & { session: Session; masker: Masker; round: string };

type Batches = { batch: Batch; parts: Part[] }[];

/** What the reviewers of one round have achieved so far. */
interface Tally {
  warnings: Set<string>;
  /** How many files' reviews have been recorded. */
  recorded: number;
  onAnswer: () => void;
}

/**
 * Puts each reviewer's diffs to it, all at the same time, and records each batch as soon as all of it has
 * been answered. Returns warnings.
 */
export async function consult(
  session: Session,
  consultations: Consultation[],
  onProgress?: (progress: Progress) => void,
): Promise<string[]> {
  const common = { session, masker: await maskerOf(session.git), round: randomUUID() };
  const earlier = new KeptBatches(session.layout.pending).all();
  const sittings = consultations.map((consultation) => {
    const sitting = { ...consultation, ...common };
    return { sitting, batches: withParts(sitting, earlier) };
  });
  const first = sittings[0]?.sitting;
  if (!first) return [];
  const allParts = sittings.flatMap(({ batches }) => batches.flatMap(({ parts }) => parts));
  const unsent = allParts.filter(({ call }) => !isBegun(call));
  const fileDiffs = consultations.flatMap((consultation) => consultation.fileDiffs);
  const names = consultations.flatMap(({ lineup }) =>
    lineup.settings.slice(0, 1).map((setting) => toReviewer(setting, session.env).name),
  );
  const progress = {
    reviewer: new Intl.ListFormat('en-GB').format(names),
    files: new Set(fileDiffs.map(({ item }) => item.change.path)).size,
    bytes: unsent.reduce((total, { prompt }) => total + Buffer.byteLength(prompt), 0),
    calls: allParts.length,
    begun: allParts.length - unsent.length,
    done: 0,
  };
  onProgress?.({ ...progress });

  const distinct = new Map(fileDiffs.toReversed().map((fileDiff) => [fileDiff.item.change.path, fileDiff]));
  await recordLeftBlockers({ ...first, fileDiffs: [...distinct.values()].reverse() }, earlier, allParts);

  const onAnswer = (): void => onProgress?.({ ...progress, done: ++progress.done });
  const tally: Tally = { warnings: new Set(), recorded: 0, onAnswer };
  const errors = await Promise.all(sittings.map(({ sitting, batches }) => sit(sitting, batches, tally)));
  const failures = errors.flatMap((own) => own.slice(0, 1)).map(toGateError);
  if (!failures[0]) return [...tally.warnings];
  const saved =
    tally.recorded > 0 && !isWholeRange(first.assessment.scope)
      ? `Try again: what was finished (${count(tally.recorded, 'file')}) is kept, and is not sent twice.`
      : undefined;
  const remedies = new Set([saved, ...failures.map(({ remedy }) => remedy)].filter(Boolean));
  const causes = failures.map(({ message }) => message);
  throw new GateError(failures[0].kind, causes.join('\n'), [...remedies].join('\n') || undefined);
}

/** Makes one reviewer's calls, and returns the errors of those that failed. */
function sit(sitting: Sitting, batches: Batches, tally: Tally): Promise<unknown[]> {
  const { session, tools, signal } = sitting;
  const keptBatches = new KeptBatches(session.layout.pending);
  const passedOver = new Set<string>();
  const tasks = batches.flatMap(({ batch, parts }) =>
    parts.map((part) => async (): Promise<void> => {
      const kept = toKept(sitting, batch, parts);
      keptBatches.keep(kept);
      const job = jobFor(sitting, batch, part, passedOver);
      const answered = await awaitCall(part.call, job, { env: session.env, signal, tools });
      const raised = await raiseFindings(session.git, answered.answer.findings, filesOf(batch.fileDiffs));
      part.result = { ...answered, raised };
      for (const { reviewer } of answered.passedOver) passedOver.add(reviewer);
      for (const warning of warningsOf(answered)) tally.warnings.add(warning);
      tally.onAnswer();

      const results = parts.flatMap(({ result }) => (result && !result.answer.isPartial ? result : []));
      if (results.length < parts.length) {
        await recordBlockers(sitting, batch.fileDiffs, part.result);
        if (answered.answer.isPartial) part.call.drop();
        return;
      }
      await recordBatch(sitting, batch, results);
      keptBatches.drop(kept);
      tally.recorded += batch.fileDiffs.length;
    }),
  );
  return runPaced(tasks, signal);
}

/** The calls that `consult` would make, each with the files that it shows. */
export async function plannedCalls(
  session: Session,
  consultation: Consultation,
): Promise<{ fileDiffs: FileDiff[]; bytes: number }[]> {
  const sitting = { ...consultation, session, masker: await maskerOf(session.git), round: '' };
  return withParts(sitting, new KeptBatches(session.layout.pending).all()).flatMap(({ batch, parts }) =>
    parts
      .filter(({ call }) => !isBegun(call))
      .map(({ prompt }) => ({ fileDiffs: batch.fileDiffs, bytes: Buffer.byteLength(prompt) })),
  );
}

function withParts(sitting: Sitting, earlier: KeptBatch[]): Batches {
  return packAsBefore(sitting, earlier).map((batch, index, all) => ({
    batch,
    parts: partsOf(sitting, batch, { number: index + 1, of: all.length }),
  }));
}

/** The batches that an earlier run began come first, and hold the same files, whatever has been finished since. */
function packAsBefore(sitting: Sitting, earlier: KeptBatch[]): Batch[] {
  const left = new Map(sitting.fileDiffs.map((fileDiff) => [fileKey(sitting, fileDiff), fileDiff]));
  const groups: FileDiff[][] = [];
  for (const { files } of earlier) {
    const group = files.flatMap(({ key }) => left.get(key) ?? []);
    if (group.length < files.length) continue;
    groups.push(group);
    for (const { key } of files) left.delete(key);
  }
  return [...groups, [...left.values()]].flatMap((group) => toBatches(group));
}

/** What is asked of one file, and of whom. The prompt would not do: it changes as other batches are finished. */
function fileKey({ assessment, lineup, dispute }: Sitting, { item, from, passes }: FileDiff): string {
  const asked = [lineup.settings.map(reviewerId), assessment.base.policyVersion, dispute];
  return digest(JSON.stringify([asked, item.change.path, item.change.after, keyOf(from), passes]), 32);
}

function toKept(sitting: Sitting, { fileDiffs }: Batch, parts: Part[]): KeptBatch {
  return {
    files: fileDiffs.map((fileDiff) => ({
      ...afterOf(fileDiff.item.change),
      key: fileKey(sitting, fileDiff),
    })),
    calls: parts.map(({ call }) => call.key),
  };
}

function partsOf(sitting: Sitting, { fileDiffs, parts }: Batch, batch: Brief['batch']): Part[] {
  const { session, unshownFiles, background, dispute } = sitting;
  const open = openFindingsByFile({ fileDiffs, unshownFiles }).map(withoutHolds);
  const common = { ...background(fileDiffs), open, dispute, batch, hasTools: sitting.tools !== undefined };
  const files = fileDiffs.map((fileDiff) => fileKey(sitting, fileDiff)).sort();
  return parts.map((diff) => ({
    prompt: writePrompt(maskBrief(sitting.masker, { ...common, diff })),
    call: new KeptCall(session.layout.pending, digest(`${files}\n${parts.length > 1 ? diff : ''}`, 32)),
  }));
}

/** A reviewer that has failed one call is not waited for again in the next. */
function jobFor(
  { assessment, lineup }: Sitting,
  { fileDiffs }: Batch,
  { prompt }: Part,
  passedOver: Set<string>,
): Job {
  const settings = lineup.settings.filter((setting) => !passedOver.has(reviewerId(setting)));
  return {
    ...lineup,
    settings: settings.length > 0 ? settings : lineup.settings,
    request: { prompt, schema: answerSchema },
    blockOn: demandsOn(changesOf(fileDiffs), assessment.base.policy.rules).blockOn,
  };
}

function changesOf(fileDiffs: FileDiff[]): Change[] {
  return fileDiffs.map(({ item }) => item.change);
}

async function recordBatch(sitting: Sitting, { fileDiffs }: Batch, results: Result[]): Promise<void> {
  const { session, assessment, unshownFiles, dispute } = sitting;
  // Asking again proves nothing. A finding goes only on the strength of a change or an argument.
  const resolved = results
    .flatMap(({ answer }) => answer.resolved)
    .filter((id) => id === dispute?.id || hasChangedSince(session, id, fileDiffs));
  const raised = results.flatMap((result) => result.raised);
  const about = {
    ...aboutOf(sitting, results),
    fingerprint: assessment.snapshot?.fingerprint.id,
    cost: totalCost(results.flatMap(({ cost }) => cost ?? [])),
  };
  await recordReview(session, assessment, { fileDiffs, unshownFiles, raised, resolved, about });
}

/** Blocking findings count at once, though the batch is not covered: the rest of its answer may never come. */
async function recordBlockers(sitting: Sitting, fileDiffs: FileDiff[], result: Result): Promise<void> {
  const { session, assessment } = sitting;
  const { blockOn } = demandsOn(changesOf(fileDiffs), assessment.base.policy.rules);
  const raised = result.raised.filter(({ severity }) => isAsSevereAs(severity, blockOn));
  if (raised.length === 0) return;
  const unshownFiles = fileDiffs.map(({ item, carried }) => ({
    ...item,
    verdict: { ...item.verdict, findings: carried },
  }));
  const about = { ...aboutOf(sitting, [result]), cost: result.answer.isPartial ? result.cost : undefined };
  await recordReview(session, assessment, { fileDiffs: [], unshownFiles, raised, resolved: [], about });
}

/** A run that was cut off may have found fault with these very versions, in a batch that is not asked for now. */
async function recordLeftBlockers(sitting: Sitting, earlier: KeptBatch[], parts: Part[]): Promise<void> {
  const { session, signal } = sitting;
  const askedFor = new Set(parts.map(({ call }) => call.key));
  for (const { files, calls } of earlier) {
    const versions = new Set(files.map(keyOf));
    const same = sitting.fileDiffs.filter(({ item }) => versions.has(keyOf(afterOf(item.change))));
    const shown = filesOf(same);
    const others = new Set(
      files.map(({ path }) => path).filter((path) => !shown.some((file) => file.path === path)),
    );
    for (const key of same.length > 0 ? calls.filter((key) => !askedFor.has(key)) : []) {
      const answered = await leftAnswer(new KeptCall(session.layout.pending, key), signal);
      if (!answered) continue;
      const raised = await raiseFindings(session.git, answered.answer.findings, shown);
      await recordBlockers(sitting, same, {
        ...answered,
        raised: raised.filter(({ path }) => !path || !others.has(path)),
      });
    }
  }
}

function aboutOf({ round, dispute, fileDiffs }: Sitting, results: Result[]): ReviewResult['about'] {
  return {
    // Parts of one file that two reviewers answered are a review by neither.
    reviewer: [...new Set(results.map(({ reviewer }) => reviewer))].sort().join(' + '),
    source: 'review',
    round,
    note: dispute && `Dispute of ${dispute.id}: ${dispute.reason}`,
    askedAbout: results.some(({ raised }) => raised.length > 0) ? filesOf(fileDiffs) : undefined,
  };
}
