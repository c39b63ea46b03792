import { type Call, isKnown, pathFrom, unknown } from '../shell/call.js';
import { textIn } from '../shell/folders.js';
import type { Arguments } from '../shell/options.js';
import type { Gate } from './gates.js';
import type { GitCall } from './git-call.js';
import { argumentsOf, isDryRun } from './git-verbs.js';
import type { Rule } from './offence.js';

/** A call that may commit or push in a gated repository. */
export interface Submission {
  gate: Gate;
  call: Call;
  plan: CommitPlan | PushPlan;
  /** How it would get past git's hooks. */
  bypass?: Rule;
}

export interface CommitPlan {
  kind: 'commit';
  /** Absent if it cannot be told. A list holds pathspecs. */
  content?: 'staged' | 'tracked' | string[];
  isAmend?: boolean;
  message: string | { of: string };
}

export interface PushPlan {
  kind: 'push';
  /** Absent if it cannot be told. */
  content?: PushRequest;
}

export interface PushRequest {
  remote?: string;
  refspecs: string[];
  branches: boolean;
  tags: boolean;
  isMirror: boolean;
}

/** What is known of the files when a call starts. */
export interface Foresight {
  /** Nothing earlier in the line may have changed the repository. */
  isUntouched: boolean;
  hasWrittenElsewhere: boolean;
}

const idleSetting =
  /^((user|author|committer|color|advice|gpg|http|credential|alias|pager|gc|maintenance|safe)\.|commit\.gpgsign$|core\.(editor|pager|quotepath|sshcommand)$)/;
const idleVariable =
  /^GIT_(AUTHOR_|COMMITTER_|TRACE|SSH|SSL_|CURL_|CONFIG_(COUNT|KEY_|VALUE_|PARAMETERS)|(EDITOR|PAGER|ASKPASS|TERMINAL_PROMPT|OPTIONAL_LOCKS)$)/;

/** The variables that say which repository and index git works on. */
export const placeVariables = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE'];

/** What a call of git would commit or push, if it would do either. */
export function planOf(git: GitCall, foresight: Foresight): Submission['plan'] | undefined {
  const read = argumentsOf(git);
  if (isDryRun(git, read)) return undefined;
  const isPlain = foresight.isUntouched && hasPlainSetting(git);
  const isSpelledOut = isPlain && !read.hasStrangers && read.operands.every(isKnown);
  switch (git.verb) {
    case 'commit':
      return {
        kind: 'commit',
        content: isSpelledOut ? commitContent(read) : undefined,
        isAmend: read.has('amend'),
        message: messageOf(git, read, foresight),
      };
    case 'merge':
    case 'cherry-pick':
    case 'revert':
    case 'am':
      // Before git has made these, there is nothing to review. What they leave uncovered stops the push.
      if (!read.has('continue')) return undefined;
      return { kind: 'commit', content: isPlain ? 'staged' : undefined, message: unknown };
    case 'commit-tree':
    case 'fast-import':
      return { kind: 'commit', message: unknown };
    case 'push':
      return read.has('delete')
        ? undefined
        : { kind: 'push', content: isSpelledOut ? pushContent(read) : undefined };
    case 'subtree':
      return read.operands.includes('push') ? { kind: 'push' } : undefined;
    case 'submodule':
      return read.operands[0] === 'foreach' ? mentionedIn(git.args.join(' ')) : undefined;
    default:
      return isKnown(git.verb) ? undefined : { kind: 'push' };
  }
}

function hasPlainSetting({ isSure, cwd, env, settings }: GitCall): boolean {
  const isPlainVariable = ([name, value = '']: [string, string | undefined]): boolean =>
    placeVariables.includes(name)
      ? isKnown(value)
      : idleVariable.test(name) || !/^(GIT_|HOME$|XDG_CONFIG_HOME$)/.test(name);
  return (
    isSure &&
    isKnown(cwd) &&
    Object.entries(env).every(isPlainVariable) &&
    settings.every(([key]) => idleSetting.test(key))
  );
}

function commitContent(read: Arguments): CommitPlan['content'] {
  const paths = read.operands;
  // The shell and git read a glob differently, and we no longer know whose it was.
  if (
    read.has('patch', 'interactive', 'include', 'pathspec-from-file') ||
    paths.some((file) => /[*?]/.test(file))
  ) {
    return undefined;
  }
  if (paths.length > 0 || read.has('only') || read.value('fixup')?.startsWith('reword:')) return paths;
  return read.has('all') ? 'tracked' : 'staged';
}

function messageOf({ cwd, input }: GitCall, read: Arguments, foresight: Foresight): CommitPlan['message'] {
  if (read.has('fixup', 'squash')) return 'fixup!';
  if (read.has('message')) return read.values('message').join('\n\n');
  const file = read.value('file');
  if (file === '-' || file === '/dev/stdin') return input;
  if (file !== undefined) {
    const isAsNow = foresight.isUntouched && !foresight.hasWrittenElsewhere;
    return (isAsNow && textIn(pathFrom(cwd, file))) || unknown;
  }
  const source = read.value('reuse-message', 'reedit-message') ?? (read.has('amend') ? 'HEAD' : unknown);
  return isKnown(source) ? { of: source } : unknown;
}

function pushContent(read: Arguments): PushRequest {
  const [remote = read.value('repo'), ...refspecs] = read.operands;
  return {
    remote,
    refspecs,
    branches: read.has('all', 'branches'),
    tags: read.has('tags'),
    isMirror: read.has('mirror'),
  };
}

/** The commit or push that a piece of code speaks of. */
export function mentionedIn(code: string): Submission['plan'] | undefined {
  const verbs = [...code.matchAll(/\bgit\W[^\n;]{0,80}?\b(commit|push)\b/g)].map(([, verb]) => verb);
  if (verbs.includes('push')) return { kind: 'push' };
  return verbs.length > 0 ? { kind: 'commit', message: unknown } : undefined;
}
