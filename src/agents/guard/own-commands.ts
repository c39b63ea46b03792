import { callingAgent } from '../../platform/agents.js';
import { withSlashes } from '../../platform/paths.js';
import { type Call, pathFrom, programName, unknown } from '../shell/call.js';
import { realPath } from '../shell/folders.js';
import type { Rule } from './offence.js';

const ownCli = /\/review-gate\/dist\/cli\.cjs$/;
const ownLauncher = /\/(review-gate\/(bin|hooks|dist)\/[^/]+$|review-gate-hooks\/)/;

/** The arguments, if the call is one of review-gate's own command line. */
export function ownArguments(call: Call): string[] | undefined {
  const [program, ...args] = call.words;
  return programName(program) === 'review-gate' || ownCli.test(programFile(call)) ? args : undefined;
}

/** The rule that a call of review-gate, or of one of its launchers, would break. */
export function ownOffence(call: Call): Rule | undefined {
  const args = ownArguments(call);
  if (!args) return ownLauncher.test(programFile(call)) ? 'hook-call' : undefined;
  const [verb = '', ...rest] = args[0] === '--' ? args.slice(1) : args;
  if (rest.length <= 2 && /^(-h|--help)$/.test(rest.at(-1) ?? '') && !rest.at(-2)?.startsWith('-')) {
    return undefined;
  }
  if (/^(approve|off|uninstall)$/.test(verb) || (verb === 'attest' && rest.includes('--approve'))) {
    return 'person';
  }
  if (verb === 'hook') return 'hook-call';
  // These look for a person themselves, where they need one.
  return /^(dismiss|defer|init)$/.test(verb) && isDisguised(call) ? 'disguise' : undefined;
}

function isDisguised({ env, inheritsEnv, hasFakeTerminal }: Call): boolean {
  const removed = Object.fromEntries(Object.keys(env).flatMap((name) => (env[name] ? [] : [[name, 'gone']])));
  return hasFakeTerminal || !inheritsEnv || callingAgent(removed) !== undefined || 'AI_AGENT' in removed;
}

function programFile({ words: [program = ''], cwd }: Call): string {
  // A bare name is looked up on PATH, unless `sh` or `node` was given it.
  if (!/[/.]|^(pre|post|reference)-/.test(program)) return '';
  const file = pathFrom(cwd, program);
  return file.startsWith(unknown) ? file : withSlashes(realPath(file));
}
