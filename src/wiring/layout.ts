import path from 'node:path';

export const gitHooks = ['pre-commit', 'reference-transaction', 'pre-push'] as const;

export type GitHook = (typeof gitHooks)[number];

export const wiringFolder = 'review-gate-hooks';

/** The config file that points `core.hooksPath` at the forwarders, from the git directory. */
export const pinFile = `${wiringFolder}/pin.config`;

/**
 * What makes git run the gate. It lies beside the state folder and not in it, so that deleting the
 * state does not switch the gate off. The scripts in hooks/ know some of these names too.
 */
export interface WiringLayout {
  root: string;
  /** The `sh` functions that each way of wiring calls. */
  functions: string;
  /** Those with which hooks in files keep themselves in order. */
  upkeep: string;
  /** Spare launchers, for when those in the state folder are gone. */
  bin: string;
  /** The folder that the pin makes git take its hooks from. */
  forwarders: string;
  /** Hooks that an installer wrote among the forwarders, and that have no other place to go. */
  guests: string;
  /** The hook that our job in lefthook's config runs. */
  lefthookLookout: string;
  /** Exists if it was we who turned `extensions.worktreeConfig` on. */
  ownsWorktreeConfig: string;
  /** Holds the git directory's path. A hook that is not older than this has been written to by someone else. */
  stamp: string;
  /** Exists where hooks are wired in both config and files. */
  judgedFor: string;
  /** The path of the package's command, bare and then quoted. It can replace a lost copy of the program. */
  origin: string;
}

export function wiringLayout(commonDir: string): WiringLayout {
  const root = path.join(commonDir, wiringFolder);
  const at = (name: string): string => path.join(root, name);
  return {
    root,
    functions: at('wiring.sh'),
    upkeep: at('upkeep.sh'),
    bin: at('bin'),
    forwarders: at('own/hooks'),
    guests: at('guests'),
    lefthookLookout: at('pre-push'),
    ownsWorktreeConfig: at('owns-worktree-config'),
    stamp: at('wired-at'),
    judgedFor: at('judged-for'),
    origin: at('origin'),
  };
}

/** Where git looks for hooks when `core.hooksPath` is not set. */
export function defaultHooksFolder(commonDir: string): string {
  return path.join(commonDir, 'hooks');
}

/** The NAME in `hook.NAME.command`. */
export function configHookName(hook: GitHook): string {
  return `review-gate-${hook}`;
}
