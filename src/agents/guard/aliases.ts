import type { Gates } from './gates.js';
import type { GitCall } from './git-call.js';
import type { Settings } from './git-settings.js';
import { argumentsOf, mayBeAlias } from './git-verbs.js';

/** Git's aliases, from its config, from `-c`, and from a `git config` earlier in the line. */
export class Aliases {
  private readonly configured = new Map<string, Settings>();
  private readonly defined = new Map<string, string>();

  constructor(private readonly gates: Gates) {}

  async find(git: GitCall): Promise<string | undefined> {
    const gate = mayBeAlias(git.verb) && this.gates.of(git);
    if (!gate) return undefined;
    const key = `alias.${git.verb.toLowerCase()}`;
    const valueIn = (settings: Settings): string | undefined =>
      settings.findLast(([name]) => name === key)?.[1];
    const inLine = valueIn(git.settings) ?? this.defined.get(key);
    if (inLine !== undefined) return inLine;

    const settings =
      this.configured.get(gate.gitDir) ??
      (await (await import('./git-settings.js')).readSettings(gate, this.gates.env, '^alias\\.'));
    this.configured.set(gate.gitDir, settings);
    return valueIn(settings);
  }

  note(git: GitCall): void {
    if (git.verb !== 'config') return;
    const [key, value] = argumentsOf(git).operands.slice(-2);
    if (key && value !== undefined) this.defined.set(key.toLowerCase(), value);
  }
}
