import { isOutOfRounds } from '../check/rounds.js';
import type { Session } from '../check/session.js';
import { isWholeRange, type Scope } from '../check/work.js';
import { type Config, vendorClis } from '../config/schema.js';
import type { FileStatus } from '../gate/decision.js';
import { findingsOf, needsReviewer, unsatisfied } from '../gate/decision.js';
import { resolveTyped, withSlashes } from '../platform/paths.js';
import { findProgram } from '../platform/programs/find-program.js';
import { usersShell } from '../platform/shell.js';
import { count } from '../platform/words.js';
import { ownCommand } from './own-command.js';

export interface NextStep {
  /** What to do, ending where the command follows. */
  advice: string;
  /** Works as printed. */
  command: string;
}

export interface Situation {
  items: FileStatus[];
  config: Config;
  scope: Scope;
  paths?: string[];
  /** Commands that have to run ahead of ours. */
  first?: string[];
  /** The index to look at, if it is not the usual one. */
  index?: string;
}

/** The one thing to do about these changes, or nothing if they are all covered. */
export function nextStep(session: Session, situation: Situation): NextStep | undefined {
  const { config, scope } = situation;
  const open = unsatisfied(situation.items);
  if (open.length === 0) return undefined;
  const step = (advice: string, verb: string, target = situation): NextStep => ({
    advice,
    command: commandFor(session, verb, target),
  });

  if (isOutOfRounds(session.records, open, config)) {
    return step(
      `After ${count(config.maxRounds, 'round')} with blocking findings, a person decides, in a terminal`,
      'approve',
    );
  }
  const isForModel = ({ verdict }: FileStatus): boolean => verdict.state !== 'needs-approval';
  const isNamed = open.some((file) => isForModel(file) && file.verdict.named);
  if (!open.some(isForModel) || !(isNamed || hasReviewer(session, config))) {
    return step('A person reads the diff and approves it, in a terminal', 'approve');
  }
  if (open.some(needsReviewer)) return step('Get a review', 'review');
  const id = findingsOf(open)[0]?.id;
  const argue = `If a finding is wrong, tell the reviewer why: \`${commandFor(session, `dispute ${id} --reason TEXT`, { ...situation, paths: [] })}\`.`;
  // A commit cannot be edited, so its fix is made in the worktree.
  const target: Situation =
    scope.kind === 'commit' ? { ...situation, scope: { kind: 'worktree' } } : situation;
  return step(`${argue}\nOtherwise ${howToFix(scope)}, then`, 'review', target);
}

function howToFix(scope: Scope): string {
  if (isWholeRange(scope)) return 'have a fix committed to the branch';
  return scope.kind === 'staged' || scope.kind === 'commit' ? 'fix it and stage the fix' : 'fix it';
}

/** A command that acts on the same scope and paths. */
export function commandFor(
  session: Session,
  verb: string,
  target: Pick<Situation, 'scope' | 'paths' | 'first' | 'index'>,
): string {
  const { scope, paths = [], first = [], index } = target;
  const shell = usersShell(session.env);
  const words = [...scopeArguments(session, scope), ...paths.map((name) => name.replace(/^-/, './-'))];
  const command = [ownCommand(session), verb, ...words.map(shell.word)].join(' ');
  return shell.inTurn(
    ...(session.usersFolder() ? [] : [`cd ${shell.word(session.repo.top)}`]),
    ...first,
    index ? shell.withVariable('GIT_INDEX_FILE', index, command) : command,
  );
}

function scopeArguments({ cwd }: Session, scope: Scope): string[] {
  if (scope.kind === 'staged' || scope.kind === 'tracked') return [`--${scope.kind}`];
  if (scope.kind === 'plan') return ['--plan', withSlashes(resolveTyped(cwd, scope.file))];
  if (scope.kind === 'worktree') return [];
  if (scope.kind === 'range' && scope.isWhole) return ['--range', `${scope.base}..${scope.head}`];
  const revision = scope.kind === 'commit' ? scope.revision : scope.head;
  return ['--commit', revision.replace(/^([0-9a-f]{12})[0-9a-f]{28,}$/, '$1')];
}

function hasReviewer({ repo, env }: Session, { reviewer }: Config): boolean {
  return reviewer !== undefined || vendorClis.some((name) => findProgram(name, repo.top, env));
}
