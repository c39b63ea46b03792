import { preCommit } from '../hooks/pre-commit.js';
import { runUnlessWired } from '../hooks/run.js';
import type { ExitCode } from '../platform/errors.js';

export function runPreCommit(): Promise<ExitCode> {
  return runUnlessWired('pre-commit', (session) => preCommit(session));
}
