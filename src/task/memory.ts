import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { writeAtomic } from '../platform/write-atomic.js';
import type { TaskRepository } from './repository.js';

/** The outward signs of which work is going on. */
export interface Circumstances {
  branch: string;
  /** Changes whenever the branch is left, so that a switch counts even if no command saw it. */
  departure?: string | undefined;
  /** `GITHUB_ISSUE`, if it is set. */
  variable?: string | undefined;
}

const memorySchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    format: v.literal(1),
    issue: v.pipe(v.string(), v.regex(/^(\d+|none)$/)),
    branch: v.string(),
    departure: v.optional(v.string()),
    variable: v.optional(v.string()),
  }),
);

export function rememberIssue(repository: TaskRepository, issue: string, now: Circumstances): void {
  const file = memoryFile(repository);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  writeAtomic(file, `${JSON.stringify({ format: 1, issue, ...now })}\n`, { durable: true });
}

/** The issue given to `task start`. Once the work has moved on it is forgotten for good. */
export function recallIssue(repository: TaskRepository, now: Circumstances): string | undefined {
  const file = memoryFile(repository);
  if (!fs.existsSync(file)) return undefined;
  const memory = v.safeParse(memorySchema, fs.readFileSync(file, 'utf8'));
  if (!memory.success) return undefined;

  const { issue, branch, departure, variable } = memory.output;
  const variableMovedOn = variable !== undefined && ![undefined, variable, issue].includes(now.variable);
  if (branch === now.branch && departure === now.departure && !variableMovedOn) return issue;
  fs.rmSync(file, { force: true });
  return undefined;
}

function memoryFile({ gitDir }: TaskRepository): string {
  return path.join(gitDir, 'review-gate', 'task.json');
}
