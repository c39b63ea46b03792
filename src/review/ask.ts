import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { commandOf, type ReviewerSetting, reviewerId } from '../config/reviewers.js';
import type { Severity } from '../gate/finding.js';
import type { Cost } from '../gate/record.js';
import { unavailableError } from '../platform/errors.js';
import type { Answer } from './answer.js';
import { orBlockers, readAnswer } from './blockers.js';
import { totalCost } from './cost.js';
import { causeIn, type Failure, toFailure } from './reviewers/failure.js';
import { type Lineup, type Reviewer, toReviewer } from './reviewers/index.js';
import type { Request } from './reviewers/reviewer.js';
import { serverCommand, takeToolUse } from './tools/folder.js';

export interface PlacedLineup extends Lineup {
  /** Where commands run: the worktree, or a checkout of what has been approved. */
  cwd: string;
  worktree: string;
}

/** One prompt, and whom to put it to. It is plain data, since another process does the asking. */
export interface Job extends PlacedLineup {
  request: Omit<Request, 'cwd' | 'signal' | 'tools'>;
  /** What the reviewer's tools serve, if it has them. */
  toolsFolder?: string;
  blockOn: Severity;
}

export interface Answered {
  /** The id of the reviewer that answered. */
  reviewer: string;
  answer: Answer;
  /** Of every try. */
  cost?: Cost;
  /** The reviewers that it stood in for. */
  passedOver: { reviewer: string; reason: string }[];
}

export interface Circumstances {
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** The seconds to wait after each overload. */
  backOff?: number[];
}

const reminder = '\nAn earlier answer to this could not be read. Give the JSON, whole, and nothing else.\n';

/** Asks until there is an answer. A reply that holds a blocking finding is never asked for again. */
export async function askForAnswer(job: Job, circumstances: Circumstances): Promise<Answered> {
  const costs: Cost[] = [];
  const { toolsFolder } = job;
  const tools = toolsFolder === undefined ? undefined : serverCommand(toolsFolder);
  const question = { texts: [job.request.prompt], blockOn: job.blockOn };
  const rethrow = (error: unknown) => (): never => {
    throw error;
  };
  const ask = async (reviewer: Reviewer, isRetry: boolean): Promise<Answer> => {
    const prompt = job.request.prompt + (isRetry ? reminder : '');
    const started = Date.now();
    const spend = (tokens?: Cost['tokens']): void => {
      const use = toolsFolder === undefined ? undefined : takeToolUse(toolsFolder);
      costs.push({
        milliseconds: Date.now() - started,
        bytes: Buffer.byteLength(prompt),
        tokens,
        tools: use,
      });
    };
    return reviewer.ask({ ...job.request, prompt, cwd: job.cwd, tools, signal: circumstances.signal }).then(
      ({ text, aside = '', tokens }) => {
        spend(tokens);
        try {
          return orBlockers(() => readAnswer(text, question, aside), `${aside}\n${text}`, question);
        } catch (error) {
          const reported = /reports a failure: (.*)/.exec(toFailure(error).message)?.[1];
          throw toFailure(error, { why: reported === undefined ? 'unreadable' : causeIn(reported) });
        }
      },
      (error: unknown) => {
        spend();
        return orBlockers(rethrow(error), toFailure(error).said ?? '', question);
      },
    );
  };
  const { result: answer, ...who } = await askInTurn(job, circumstances, ask);
  return { ...who, answer, cost: totalCost(costs) };
}

/** Tries each reviewer of a line-up until one gives a result. If none does, it says why of each. */
export async function askInTurn<Result>(
  lineup: PlacedLineup,
  circumstances: Circumstances,
  ask: (reviewer: Reviewer, isRetry: boolean) => Promise<Result>,
): Promise<Pick<Answered, 'reviewer' | 'passedOver'> & { result: Result }> {
  const passedOver: Answered['passedOver'] = [];
  let last: Failure | undefined;
  for (const setting of lineup.settings) {
    const reviewer = reviewerId(setting);
    try {
      return {
        reviewer,
        passedOver,
        result: await persist(placed(setting, lineup, circumstances.env), circumstances, ask),
      };
    } catch (error) {
      last = toFailure(error);
      passedOver.push({ reviewer, reason: last.message });
      if (circumstances.signal?.aborted || !(lineup.isConfigured || last.why === 'login')) break;
    }
  }
  throw last
    ? unavailableError(passedOver.map(({ reason }) => reason).join('\n'), last.remedy)
    : noReviewer();
}

export function warningsOf({ reviewer, answer, passedOver }: Answered): string[] {
  const partial = `${reviewer} gave no whole answer. Its blocking findings count, and what it was shown is still to be reviewed.`;
  return [
    ...passedOver.map(({ reason }) => `${reviewer} stood in. ${reason}`),
    ...(answer.isPartial ? [partial] : []),
  ];
}

export function noReviewer(): Error {
  return unavailableError(
    'No reviewer is installed.',
    'Install Codex, Claude Code or Gemini CLI, or set "reviewer" in .review-gate.json.',
  );
}

/** A full path into the worktree, in the command or on PATH, leads to the folder that it runs in. */
function placed(setting: ReviewerSetting, { cwd, worktree }: PlacedLineup, env: NodeJS.ProcessEnv): Reviewer {
  const move = (text: string): string => text.split(worktree + path.sep).join(cwd + path.sep);
  const command = commandOf(setting).map(move);
  if (typeof setting === 'string' || command.length === 0) return toReviewer(setting, env);
  const variables = Object.entries(env).map(([name, value]) => [
    name,
    /^path$/i.test(name) ? move(value ?? '') : value,
  ]);
  return toReviewer(
    { command, timeout: setting.timeout },
    { ...Object.fromEntries(variables), REVIEW_GATE_WORKTREE: worktree },
  );
}

/** Asks one reviewer: once more for an answer that cannot be read, and after a wait while it is overloaded. */
async function persist<Result>(
  reviewer: Reviewer,
  { signal, backOff = [3, 10, 30, 60] }: Circumstances,
  ask: (reviewer: Reviewer, isRetry: boolean) => Promise<Result>,
): Promise<Result> {
  const waits = [...backOff];
  let isRetry = false;
  for (;;) {
    try {
      return await ask(reviewer, isRetry);
    } catch (error) {
      const { why } = toFailure(error);
      const wait = why === 'overload' ? waits.shift() : undefined;
      // Calls that were turned away together should not come back together.
      if (wait !== undefined) await sleep(wait * (750 + Math.random() * 500), undefined, { signal });
      else if (why === 'unreadable' && !isRetry) isRetry = true;
      else throw error;
    }
  }
}
