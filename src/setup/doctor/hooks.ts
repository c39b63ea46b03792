import type { Session } from '../../check/session.js';
import { runGit } from '../../git/run.js';
import { ownCommand, reinstallCommand } from '../../messages/own-command.js';
import { usersShell } from '../../platform/shell.js';
import { configHookName, type GitHook } from '../../wiring/layout.js';
import { hookSettings } from '../../wiring/live.js';
import { faultInRefusing, fires } from '../trial.js';
import { type Check, failed, passed } from './check.js';

/** Whether git runs a hook here and, unless that is all that is asked, whether the hook then refuses. */
export async function checkHook(session: Session, hook: GitHook, { tryRefusal = true } = {}): Promise<Check> {
  const [hasFired, fault] = await Promise.all([
    fires(session, hook),
    tryRefusal ? faultInRefusing(session, hook) : undefined,
  ]);
  if (!hasFired) return failed(hook, 'git does not run it', await wiringFix(session, hook));
  if (fault) return failed(hook, `it does not work: ${fault}`, reinstallCommand(session));
  return passed(hook, 'fires, and refuses unreviewed work');
}

/** `init` mends the wiring, but overrules neither the environment nor someone who has switched a hook off. */
async function wiringFix(session: Session, hook: GitHook): Promise<string> {
  const { hasConfigHooks } = await hookSettings(session.git);
  const keys = hasConfigHooks ? `hook\\.(${hook}|${configHookName(hook)})\\.enabled` : 'core\\.hookspath';
  const question = ['config', '--show-scope', '--get-regexp', `^${keys}$`];
  const { stdout } = await runGit(question, session.git.place, { allow: [1] });
  const [, scope, key] = /(\w+)\t(\S+).*\n$/.exec(stdout.toString()) ?? [];
  const init = `${ownCommand(session)} init`;
  if (scope === 'command') return `take ${key} out of the GIT_CONFIG variables in the environment`;
  return hasConfigHooks && key
    ? usersShell(session.env).inTurn(`git config --${scope} --unset ${key}`, init)
    : init;
}
