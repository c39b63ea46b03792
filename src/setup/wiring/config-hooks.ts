import type { Session } from '../../check/session.js';
import { npxCommand } from '../../messages/own-command.js';
import { configHookName, type GitHook, gitHooks, wiringFolder } from '../../wiring/layout.js';
import { configText, editConfig } from './local-config.js';

/** The wiring for git 2.54 and later, which no `core.hooksPath` and no installer disturbs. */
export async function addConfigHooks(session: Session): Promise<void> {
  for (const hook of gitHooks) {
    const section = `hook.${configHookName(hook)}`;
    // The command first: an event without one fails every commit.
    await editConfig(session, ['--replace-all', `${section}.command`, commandFor(hook)]);
    await editConfig(session, ['--replace-all', `${section}.event`, hook]);
  }
  for (const hook of gitHooks.filter(() => /^\s*enabled\b/im.test(configText(session.repo.commonDir)))) {
    await editConfig(session, ['--unset-all', `hook.${configHookName(hook)}.enabled`], [5]);
  }
}

export async function removeConfigHooks(session: Session): Promise<void> {
  for (const hook of hooksInConfig(session.repo.commonDir)) {
    await editConfig(session, ['--remove-section', `hook.${configHookName(hook)}`]);
  }
}

export function hooksInConfig(commonDir: string): GitHook[] {
  const text = configText(commonDir);
  return gitHooks.filter((hook) => text.includes(`[hook "${configHookName(hook)}"]`));
}

/** Git gives this to `sh`, with the arguments after it. It holds no path, so the repository may move. */
function commandFor(hook: GitHook): string {
  const functions = `"$common/${wiringFolder}/wiring.sh"`;
  const isFrequent = hook === 'reference-transaction';
  const giveUp = isFrequent
    ? 'exit 0'
    : `{ echo 'review-gate: unavailable: its hooks are missing. Run: ${npxCommand} init' >&2; exit 3; }`;
  return [
    ...(isFrequent ? ['[ "$1" = prepared ] || exit 0'] : []),
    `hook=${hook} common=\${GIT_DIR:-.git}`,
    `[ -f "$common/commondir" ] && common=\${common%/worktrees/*}`,
    `[ -r ${functions} ] || common=$(git rev-parse --git-common-dir)`,
    `[ -r ${functions} ] || ${giveUp}`,
    `. ${functions}`,
    'run_from_config',
  ].join('; ');
}
