import { toGateError } from '../../errors.js';
import type { Decision, EventOf } from '../event.js';
import { pathFrom } from '../shell/call.js';
import { Gates } from './gates.js';
import { describeExcess, describeOffence } from './offence.js';
import { protectionOf } from './protected.js';
import { Survey } from './survey.js';

/** Decides on a shell command or a file tool's write before it happens. `env` is the hook's own. */
export async function guardTool(
  event: EventOf<'shell' | 'write'>,
  env: NodeJS.ProcessEnv,
): Promise<Decision> {
  const gates = new Gates(event.cwd, env);
  return event.kind === 'write' ? guardWrite(event, gates) : guardCommand(event, gates, env);
}

async function guardWrite({ paths, cwd }: EventOf<'write'>, gates: Gates): Promise<Decision> {
  for (const file of paths) {
    const rule = await protectionOf({ path: pathFrom(cwd, file), reach: 'content' }, gates);
    if (rule) return { deny: describeOffence({ rule, part: file }) };
  }
  return undefined;
}

async function guardCommand(
  event: EventOf<'shell'>,
  gates: Gates,
  env: NodeJS.ProcessEnv,
): Promise<Decision> {
  const survey = new Survey(gates, env);
  try {
    await survey.line(event.command, { cwd: event.cwd }, event.shell);
  } catch (error) {
    const { kind, message } = toGateError(error);
    if (kind !== 'usage') throw error;
    const mayMatter = gates.own && /\bgit\b|review-gate/i.test(event.command);
    if (!survey.offence && mayMatter) return { deny: describeExcess(message, event.command) };
  }
  if (survey.offence) return { deny: describeOffence(survey.offence) };
  if (survey.submissions.length === 0) return undefined;
  const { judgeSubmissions } = await import('./verdict.js');
  return judgeSubmissions(survey.submissions, event, env);
}
