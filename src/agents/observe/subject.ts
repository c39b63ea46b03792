import fs from 'node:fs';
import { pathFilter } from '../../check/path-filter.js';
import type { Session } from '../../check/session.js';
import type { Scope } from '../../check/work.js';
import { type Look, lookAt } from '../../commands/outside.js';
import type { Config } from '../../config/schema.js';
import type { GitPath } from '../../gate/change.js';
import { findRepository } from '../../git/repository.js';
import { usageError } from '../../platform/errors.js';
import type { EventOf } from '../event.js';
import { argument, namedDirectory, textsIn } from './call-input.js';
import { documentsIn, likeliestPlans, missingPlan } from './named-plans.js';
import { rangeInArguments, rangeInProse } from './named-range.js';
import { rangeForDebt } from './wording.js';

/** What a tool call puts before its reviewer. Throws if that is nothing, or cannot be told. */
export async function subjectOf(
  session: Session,
  call: EventOf<'tool-start'>,
  config: Config,
): Promise<Look & { only: GitPath[] }> {
  await requireKnownFolder(session, call);
  const scope = await scopeOf(session, call.input, config);
  const look = await lookAt(session, scope);
  const changes = look.items.map(({ change }) => change);
  const named = textsIn(argument(call.input, 'files', 'paths', 'filePaths', 'file', 'path', 'filePath'));
  const { base } = look.assessment;
  const isAsked = await pathFilter(session, { base, changes }, scope.kind === 'plan' ? [] : named);
  const asked = look.items.filter(({ change }) => isAsked(change.path));
  // A tool that is given no range takes its diff from HEAD, and so sees nothing of what is committed.
  const seen = scope.kind === 'range' ? asked : asked.filter(({ isDebt }) => !isDebt);
  const only = seen.map(({ change }) => change.path);
  if (only.length > 0) return { ...look, only };
  if (asked.length > 0) throw usageError('It names no commit range.', rangeForDebt);
  if (scope.kind !== 'range') throw usageError('It names no change that a review could cover.');
  throw usageError(
    'Its commit range holds nothing to review, and uncommitted work is in no range.',
    'For that work, stage it, and pass HEAD as the base and what `git stash create` prints as the head.',
  );
}

async function scopeOf(session: Session, input: unknown, config: Config): Promise<Scope> {
  const range = await rangeInArguments(session.git, input);
  if (range) return range;
  const documents = documentsIn(session, textsIn(input), config);
  const present = documents.filter((file) => fs.existsSync(file));
  const [file, ...others] = likeliestPlans(session, present, config);
  if (others.length > 0) {
    throw usageError(
      'It names several documents, and any of them could be the plan under review.',
      'Name one plan, or a commit range for a review of code.',
    );
  }
  if (file) return { kind: 'plan', file };
  const inProse = await rangeInProse(session.git, input);
  if (inProse) return inProse;
  const missing = missingPlan(session, textsIn(input), config);
  if (missing) {
    throw usageError(
      `It names the plan ${missing}, which does not exist.`,
      'Name the plan by its path, or leave it out for a review of code.',
    );
  }
  return { kind: argument(input, 'staged', 'cached') ? 'staged' : 'worktree' };
}

/** A server stays in the folder where it was started, wherever the agent has gone since. */
async function requireKnownFolder({ repo, env }: Session, call: EventOf<'tool-start'>): Promise<void> {
  const folder = namedDirectory(call) ?? env.CLAUDE_PROJECT_DIR;
  if (folder === undefined) return;
  const found = await findRepository({ cwd: folder, env }).catch(() => undefined);
  if (found?.top === repo.top) return;
  throw usageError(
    `The tool works in ${folder}, which is not in this worktree.`,
    `Pass ${repo.top} as its working directory.`,
  );
}
