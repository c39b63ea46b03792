import { npxCommand, ownCommand } from '../../messages/own-command.js';
import { toGateError } from '../../platform/errors.js';
import { homeFolder } from '../../platform/programs/environment.js';
import { stateLayout } from '../../state/layout.js';
import type { Decision, EventOf } from '../event.js';
import { pathFrom } from '../shell/call.js';
import { Gates } from './gates.js';
import { describeExcess, describeOffence, type Offence } from './offence.js';
import { ProtectedFiles } from './protected.js';
import { ScriptFiles } from './script-files.js';
import { Survey } from './survey.js';

/** Decides on a shell command or a file tool's write before it happens. `env` is the hook's own. */
export async function guardTool(
  event: EventOf<'shell' | 'write'>,
  env: NodeJS.ProcessEnv,
): Promise<Decision> {
  const gates = new Gates(event.cwd, { ...env, HOME: homeFolder(env) });
  return event.kind === 'write' ? guardWrite(event, gates) : guardCommand(event, gates);
}

function guardWrite({ paths, cwd }: EventOf<'write'>, gates: Gates): Decision {
  const files = new ProtectedFiles(gates);
  for (const file of paths) {
    const rule = files.ruleFor({ path: pathFrom(cwd, file), reach: 'content' });
    if (rule) return deny({ rule, part: file }, gates);
  }
  return undefined;
}

async function guardCommand(event: EventOf<'shell'>, gates: Gates): Promise<Decision> {
  // Only Gemini's shell turns off git's hooks, which judge a script's commits and pushes everywhere else.
  const survey = new Survey(gates, event.agent === 'gemini' ? new ScriptFiles() : undefined);
  try {
    await survey.line(event.command, { cwd: event.cwd }, event.shell);
  } catch (error) {
    const { kind, message } = toGateError(error);
    if (kind !== 'usage') throw error;
    if (gates.own || survey.submissions.length > 0) return { deny: describeExcess(message, event.command) };
  }
  if (survey.offence) return deny(survey.offence, gates);
  if (survey.submissions.length === 0) return undefined;
  const { judgeSubmissions } = await import('./verdict.js');
  return judgeSubmissions(survey.submissions, event, gates.env);
}

function deny(offence: Offence, { own, env }: Gates): Decision {
  const program = own ? ownCommand({ layout: stateLayout(own.commonDir), env }) : npxCommand;
  return { deny: describeOffence(offence, { program }) };
}
