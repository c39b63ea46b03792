import {
  type Outcome,
  type Program,
  programFailure,
  tryProgram,
} from '../../platform/programs/run-program.js';
import { type Cause, causeIn, type Failure, toFailure } from './failure.js';
import type { Reply } from './reviewer.js';

/** What a reviewer's output amounts to: its answer, or its reason for giving none. */
export type Reading = Reply | ({ failure: string } & Pick<Reply, 'aside'>);

const remedies: Partial<Record<Cause, string>> = {
  login: 'Log in to it, or name another "reviewer" in .review-gate.json.',
  quota:
    'Its quota is spent. Wait for more, or make "reviewer" in .review-gate.json a list, so that the next stands in.',
  outdated: 'It may be too old. Update it, then try again.',
};

/** Runs a reviewer, and holds it to what all must do: read the prompt, answer, and exit 0. */
export async function askProgram(program: Program, read: (outcome: Outcome) => Reading): Promise<Reply> {
  const { label } = program;
  const outcome = await tryProgram({ ...program, env: { ...program.env, REVIEW_GATE_REVIEWER: '1' } });
  const reading = read(outcome);
  const said = [reading.aside, 'text' in reading && reading.text].filter(Boolean).join('\n');
  const refusal = (summary: string, reason: string): Failure => {
    const why = causeIn(reason);
    return toFailure(programFailure(`${label} ${summary}`, reason, why && remedies[why]), { why, said });
  };
  if (outcome.fault) throw toFailure(outcome.fault, { said });
  if ('failure' in reading) throw refusal('failed', reading.failure);
  if (outcome.exitCode !== 0) {
    throw refusal(`exited with ${outcome.exitCode}`, outcome.stderr.trim() || outcome.stdout);
  }
  if (reading.text.trim() === '') {
    const failure = refusal('gave an empty answer', outcome.stderr);
    throw toFailure(failure, { why: failure.why ?? 'unreadable' });
  }
  if (!outcome.readAllInput) {
    const summary = `${label} answered without reading the whole prompt`;
    throw toFailure(programFailure(summary, '', 'Make it read its standard input to the end.'), { said });
  }
  return reading;
}
