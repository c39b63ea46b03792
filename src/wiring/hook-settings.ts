import path from 'node:path';
import { type GitPlace, runGit } from '../git/run.js';
import { type GitVersion, isAtLeast } from '../git/version.js';
import { nativePath } from '../platform/paths.js';
import { homeFolder } from '../platform/programs/environment.js';
import { wiringFolder } from './layout.js';

export const configHooksSince: GitVersion = [2, 54];

/** What git's config says about hooks, in one worktree and environment. */
export class HookSettings {
  constructor(
    private readonly version: GitVersion,
    private readonly entries: [key: string, value: string][],
  ) {}

  get hasConfigHooks(): boolean {
    return isAtLeast(this.version, configHooksSince);
  }

  get hooksPath(): string | undefined {
    return this.all('core.hookspath').at(-1);
  }

  /** The `core.hooksPath` that would hold without the pin. */
  get theirHooksPath(): string | undefined {
    return this.all('core.hookspath').findLast((value) => !value.includes(`/${wiringFolder}/`));
  }

  /** The names of the config hooks that this git runs for an event. */
  namesFor(event: string): string[] {
    const canDisableEvents = isAtLeast(this.version, [2, 55]);
    if (!this.hasConfigHooks || (canDisableEvents && this.isDisabled(event))) return [];
    const names = new Set(this.entries.flatMap(([key]) => /^hook\.(.+)\.event$/.exec(key)?.[1] ?? []));
    return [...names].filter((name) => {
      // An empty value forgets the events before it.
      const events = this.all(`hook.${name}.event`);
      return events.lastIndexOf(event) > events.lastIndexOf('') && !this.isDisabled(name);
    });
  }

  commandOf(name: string): string | undefined {
    return this.all(`hook.${name}.command`).at(-1);
  }

  private isDisabled(name: string): boolean {
    return /^(false|no|off|[+-]?0+[kmg]?|)$/i.test(this.all(`hook.${name}.enabled`).at(-1) ?? 'true');
  }

  private all(wanted: string): string[] {
    return this.entries.filter(([key]) => key === wanted).map(([, value]) => value);
  }
}

/** One git call: the first line of its trace gives the version. */
export async function readHookSettings({ cwd, env }: GitPlace): Promise<HookSettings> {
  // GIT_CONFIG would show `git config` another file than the one that hooks go by.
  const traced = { ...env, GIT_CONFIG: undefined, GIT_TRACE2: '2', GIT_TRACE2_BRIEF: '1' };
  const question = ['config', '--null', '--get-regexp', '^(hook\\..*|core\\.hookspath)$'];
  const { stdout, stderr } = await runGit(question, { cwd, env: traced }, { allow: [1] });
  const [, major, minor] = /^version (\d+)\.(\d+)/m.exec(stderr) ?? [];
  const entries = [...stdout.toString().matchAll(/([^\n\0]+)(?:\n([^\0]*))?\0/g)];
  return new HookSettings(
    [Number(major), Number(minor)],
    entries.map(([, key = '', value = 'true']) => [key, value]),
  );
}

/** The folder that a `core.hooksPath` names. It is not normalized, as that would undo a `link/..`. */
export function hooksFolder(hooksPath: string, { cwd, env }: GitPlace): string {
  if (hooksPath === '') return '/dev/null';
  if (hooksPath.startsWith('~/')) return `${homeFolder(env)}${hooksPath.slice(1)}`;
  return path.isAbsolute(hooksPath) ? nativePath(hooksPath) : `${cwd}/${hooksPath}`;
}
