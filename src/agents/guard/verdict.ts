import { type Session, withSession } from '../../check/session.js';
import { currentBase } from '../../check/work.js';
import { isCheckpoint } from '../../gate/policy.js';
import type { Repository } from '../../git/repository.js';
import type { HookOutcome } from '../../messages/refusal.js';
import type { AgentName } from '../../platform/agents.js';
import { liveWiring } from '../../wiring/live.js';
import type { Decision } from '../event.js';
import { foldersAround, isFolder, realPath } from '../shell/folders.js';
import { judgePlannedCommit, needsNoReview } from './commit-verdict.js';
import { describeOffence, type Rule } from './offence.js';
import { judgePlannedPush } from './push-verdict.js';
import { placeVariables, type Submission } from './submission.js';

/** The first denial, or else the first advice. */
export async function judgeSubmissions(
  submissions: Submission[],
  { agent, cwd }: { agent: AgentName; cwd: string },
  hookEnv: NodeJS.ProcessEnv,
): Promise<Decision> {
  const env = agent === 'gemini' ? withHooksOff(hookEnv) : hookEnv;
  // A denied line's `cd` will not have happened.
  const usersFolder = ({ gitDir }: Repository): string | undefined =>
    foldersAround(realPath(cwd))?.gitDir === gitDir ? realPath(cwd) : undefined;
  let advice: Decision;
  // A bypass comes first, so that the agent does not get a review only to be denied again.
  for (const submission of distinct(submissions).sort((a, b) => Number(!a.bypass) - Number(!b.bypass))) {
    const { gate, call } = submission;
    const isThere = isFolder(call.cwd);
    // No other variable is passed on: with those, a command could run code before the user has allowed it.
    const own = placeVariables.filter((name) => name in call.env).map((name) => [name, call.env[name]]);
    const place =
      isThere && submission.plan.content
        ? { cwd: realPath(call.cwd), env: { ...env, ...Object.fromEntries(own) } }
        : { cwd: gate.top ?? gate.gitDir, env };
    const plan = isThere ? submission.plan : { ...submission.plan, content: undefined };
    const { refused, message } = await withSession({ ...place, usersFolder }, (session) =>
      judge(session, { ...submission, plan }),
    );
    if (message && refused) return { deny: message };
    if (message) advice ??= { context: message };
  }
  return advice;
}

async function judge(session: Session, { plan, call, bypass }: Submission): Promise<HookOutcome> {
  const deny = async (rule: Rule): Promise<HookOutcome> => {
    const { mode } = (await currentBase(session)).policy.config;
    const isAdvice = mode === 'advise';
    return { refused: !isAdvice, message: describeOffence({ rule, part: call.text }, { isAdvice }) };
  };
  if (bypass) return deny(bypass);
  const hooks =
    plan.kind === 'push' ? (['pre-push'] as const) : (['reference-transaction', 'pre-commit'] as const);
  const hooksRun = async (): Promise<boolean> =>
    (await Promise.all(hooks.map((hook) => liveWiring(session.git, hook)))).some(Boolean);

  const outcome = await (plan.kind === 'push'
    ? judgePlannedPush(session, plan, hooksRun)
    : judgePlannedCommit(session, plan, hooksRun));
  if (outcome) return outcome;
  const mayGo = (await hooksRun()) || (plan.kind === 'commit' && (await needsNoReview(session, plan)));
  return mayGo ? { refused: false } : deny('not-plain');
}

/** Calls whose content cannot be told all get the same answer in one repository, checkpoints aside. */
function distinct(submissions: Submission[]): Submission[] {
  const seen = new Map<string, Submission>();
  for (const submission of submissions) {
    const { gate, plan, bypass } = submission;
    const isWip = 'message' in plan && typeof plan.message === 'string' && isCheckpoint('wip', plan.message);
    const key = JSON.stringify([gate, plan.kind, plan.content, isWip, bypass]);
    if (!seen.has(key)) seen.set(key, submission);
  }
  return [...seen.values()];
}

/** Gemini's shell does this to every command, and its hooks do not see it. */
function withHooksOff(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const index = Number(env.GIT_CONFIG_COUNT) || 0;
  return {
    ...env,
    GIT_CONFIG_COUNT: String(index + 1),
    [`GIT_CONFIG_KEY_${index}`]: 'core.hooksPath',
    [`GIT_CONFIG_VALUE_${index}`]: '',
  };
}
