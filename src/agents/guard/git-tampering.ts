import { type Call, pathFrom } from '../shell/call.js';
import { foldersOf, realPath } from '../shell/folders.js';
import type { Arguments } from '../shell/options.js';
import type { Gate, Gates } from './gates.js';
import { type GitCall, settingsInEnv } from './git-call.js';
import { argumentsOf, gatedVerbs, isDryRun } from './git-verbs.js';
import type { Rule } from './offence.js';

const hookKey = /^(core\.hookspath$|(hook|include|includeif)\.)/i;
const hookSection = /^(core$|(hook|include|includeif)(\.|$))/i;
const trackingRef = /(^|\s)(refs\/)?remotes\//;

/** Whether the line's variables change where git looks for hooks. */
function overridesHooks({ env }: Call): boolean {
  const files = [env.GIT_CONFIG_GLOBAL, env.GIT_CONFIG_SYSTEM];
  return files.some((file) => file && file !== '/dev/null') || setsHooks(settingsInEnv(env));
}

export function setsHooks(settings: GitCall['settings']): boolean {
  return settings.some(([key]) => hookKey.test(key));
}

/** How a call would get one commit or push past git's hooks. */
export function bypassIn(git: GitCall): Rule | undefined {
  if (git.verb === 'send-pack' || git.verb === 'http-push') return 'raw-push';
  if (!gatedVerbs.has(git.verb)) return undefined;
  const read = argumentsOf(git);
  if (isDryRun(git, read)) return undefined;
  if (read.has('no-verify')) return 'no-verify';
  return overridesHooks(git) || setsHooks(git.settings) ? 'override' : undefined;
}

/** How a call would weaken the gate for good. */
export function tamperingIn(git: GitCall, gates: Gates): Rule | undefined {
  if (git.verb === 'config') return configChange(git, gates);
  const gate =
    /^(update-ref|symbolic-ref|fast-import|fetch|pull|push|remote)$/.test(git.verb) && gates.of(git);
  return gate && forgesTrust(git, argumentsOf(git), gate) ? 'trust' : undefined;
}

function configChange(git: GitCall, gates: Gates): Rule | undefined {
  const read = argumentsOf(git);
  const file = read.value('file');
  const gate = file === undefined ? gates.of(git) : gates.at(pathFrom(git.cwd, file));
  if (!gate && !(gates.own && read.has('global', 'system'))) return undefined;

  // Since git 2.46 the action may be a word, and before that it was an option.
  const actions = ['get', 'list', 'set', 'unset', 'rename-section', 'remove-section', 'edit'];
  const action = actions.find((name) => name === read.operands[0]);
  const does = (...names: string[]): boolean => names.some((name) => name === action || read.has(name));
  const operands = read.operands.slice(action ? 1 : 0);
  const [key = '', value] = operands;
  if (does('get', 'get-all', 'get-regexp', 'get-urlmatch', 'list', 'help')) return undefined;
  if (does('edit')) return 'git-config';
  if (does('rename-section', 'remove-section')) {
    return operands.some((section) => hookSection.test(section)) ? 'hook-setting' : undefined;
  }
  if (hookKey.test(key) && (value !== undefined || does('unset', 'unset-all'))) return 'hook-setting';
  return gate && /^remote\..*\.url$/i.test(key) && isSelf(value, git, gate) ? 'trust' : undefined;
}

function forgesTrust(git: GitCall, read: Arguments, gate: Gate): boolean {
  const [first = '', ...rest] = read.operands;
  switch (git.verb) {
    case 'update-ref':
      return !read.has('d') && trackingRef.test(read.has('stdin') ? withoutDeletions(git.input) : first);
    case 'fast-import':
      return /^(commit|reset) refs\/remotes\//m.test(git.input);
    case 'symbolic-ref':
      return trackingRef.test(first) && rest.some((target) => !trackingRef.test(target));
    case 'remote':
      return (first === 'add' || first === 'set-url') && isSelf(rest[1], git, gate);
    default: {
      const isToTracking = (refspec: string): boolean => /:(refs\/)?remotes\//.test(refspec);
      const isRedirected = git.settings.some(([key, url]) => key.endsWith('.url') && isSelf(url, git, gate));
      return (
        isRedirected || (isSelf(first, git, gate) && [...rest, ...read.values('refmap')].some(isToTracking))
      );
    }
  }
}

function withoutDeletions(input: string): string {
  return input.replace(/^(delete|verify) .*/gm, '');
}

/** Whether a remote's address leads back to this very repository. */
function isSelf(url: string | undefined, { cwd }: GitCall, gate: Gate): boolean {
  if (!url) return false;
  const folder = realPath(pathFrom(cwd, url.replace(/^file:\/\//, '')));
  return url === '.' || (foldersOf(`${folder}/.git`) ?? foldersOf(folder))?.commonDir === gate.commonDir;
}
