import {
  type Outcome,
  type Program,
  programFailure,
  runProgram,
} from '../../platform/programs/run-program.js';
import type { Reply } from './reviewer.js';

/** What a reviewer's output amounts to: its answer, or its reason for giving none. */
export type Reading = Reply | { failure: string };

/** Runs a reviewer, and holds it to what all must do: read the prompt, answer, and exit 0. */
export async function askProgram(program: Program, read: (outcome: Outcome) => Reading): Promise<Reply> {
  const { label } = program;
  const outcome = await runProgram({ ...program, env: { ...program.env, REVIEW_GATE_REVIEWER: '1' } });
  const reading = read(outcome);
  if ('failure' in reading) throw programFailure(`${label} failed`, reading.failure);
  if (outcome.exitCode !== 0) {
    throw programFailure(`${label} exited with ${outcome.exitCode}`, outcome.stderr.trim() || outcome.stdout);
  }
  if (reading.text.trim() === '') throw programFailure(`${label} gave an empty answer`, outcome.stderr);
  if (!outcome.readAllInput) {
    throw programFailure(
      `${label} answered without reading the whole prompt`,
      '',
      'Make it read its standard input to the end.',
    );
  }
  return reading;
}
