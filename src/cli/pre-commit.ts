import type { ExitCode } from '../errors.js';
import { preCommit } from '../hooks/pre-commit.js';
import { runUnlessWired } from '../hooks/run.js';

export function runPreCommit(): Promise<ExitCode> {
  return runUnlessWired('pre-commit', (session) => preCommit(session));
}
