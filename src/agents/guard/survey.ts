import { shellWord } from '../../platform/words.js';
import { type Call, type Dialect, isKnown, type Setting } from '../shell/call.js';
import { isFolder } from '../shell/folders.js';
import { requireWithin } from '../shell/limits.js';
import { Reader } from '../shell/reader.js';
import { settingOf } from '../shell/scope.js';
import { Aliases } from './aliases.js';
import type { Gates } from './gates.js';
import { type GitCall, readGitCall, settingsInEnv, splitQuoted } from './git-call.js';
import { foreseeRepository, gitWritesOf, scriptsOf } from './git-effects.js';
import { bypassIn, setsHooks, tamperingIn } from './git-tampering.js';
import { onlyReads } from './git-verbs.js';
import { isInert } from './inert.js';
import type { Offence, Rule } from './offence.js';
import { ownOffence } from './own-commands.js';
import { ProtectedFiles } from './protected.js';
import type { ScriptFiles } from './script-files.js';
import { type Foresight, mentionedIn, planOf, type Submission } from './submission.js';
import { sweepIn } from './sweeps.js';
import { ruleOfWrites } from './targets.js';
import { planOfCode } from './unread-code.js';
import { writesOf } from './writes.js';

/** Goes through a line's calls in order, and gathers what concerns a gate. It stops at the first offence. */
export class Survey {
  offence: Offence | undefined;
  readonly submissions: Submission[] = [];
  private readonly foresight: Foresight = { isUntouched: true, hasWrittenElsewhere: false };
  private readonly reader: Reader;
  private readonly aliases: Aliases;
  private readonly files: ProtectedFiles;
  private depth = 0;

  /** With `scripts`, it also looks into the script files that the line runs. */
  constructor(
    private readonly gates: Gates,
    private readonly scripts?: ScriptFiles,
  ) {
    this.reader = new Reader(gates.env, gates.budget);
    this.aliases = new Aliases(gates);
    this.files = new ProtectedFiles(gates);
  }

  /** `typed` is what to show of it, if it comes from an alias. */
  async line(line: string, start: Pick<Setting, 'cwd'>, dialect?: Dialect, typed?: string): Promise<void> {
    requireWithin('levels of nesting', ++this.depth);
    for (const call of this.reader.read(line, start, dialect)) {
      const git = readGitCall({ ...call, text: typed ?? call.text });
      const rule = git ? await this.gitCall(git) : await this.otherCall(call);
      if (rule) this.offence = { rule, part: typed ?? call.text };
      else if (git?.verb === 'clean' || git?.verb === 'stash') this.offence = await sweepIn(git, this.gates);
      if (this.offence) break;
    }
    this.depth -= 1;
  }

  private async otherCall(call: Call): Promise<Rule | undefined> {
    const { gates, foresight } = this;
    const rule = ownOffence(call) ?? (setsHooks(settingsInEnv(call.env)) ? 'override' : undefined);
    if (rule && gates.of(call)) return rule;
    if (!isInert(call, gates)) {
      this.submit(call, planOfCode(call));
      foresight.isUntouched = false;
    }
    await this.scriptFiles(call);
    foresight.hasWrittenElsewhere ||= call.outputs.some((file) => file !== '/dev/null');
    return ruleOfWrites(writesOf(call), call.cwd, this.files);
  }

  /** A script is not the agent's wording, so all that counts in it is a commit or push, and none is plain. */
  private async scriptFiles(call: Call): Promise<void> {
    for (const { text, cwd } of this.scripts?.runBy(call) ?? []) {
      const inner = new Survey(this.gates, this.scripts);
      inner.foresight.isUntouched = false;
      await inner.line(text, { cwd });
      // What comes after an offence has not been read.
      if (inner.offence) this.submit(call, mentionedIn(text));
      for (const { gate, plan, call: found } of inner.submissions) {
        this.submissions.push({ gate, plan, call: { ...found, text: `${call.text}: ${found.text}` } });
      }
    }
  }

  private async gitCall(git: GitCall): Promise<Rule | undefined> {
    const { gates, foresight } = this;
    const alias = await this.aliases.find(git);
    if (alias !== undefined && isKnown(alias)) {
      await this.alias(git, alias);
      return undefined;
    }
    const bypass = bypassIn(git);
    // What a bypass holds is never looked at.
    this.submit(git, bypass ? { kind: 'push' } : planOf(git, foresight), bypass);
    foresight.isUntouched &&= onlyReads(git);
    this.aliases.note(git);
    foreseeRepository(git, gates);
    for (const script of scriptsOf(git)) await this.line(script, this.settingUnder(git), 'posix', git.text);
    return tamperingIn(git, gates) ?? ruleOfWrites(gitWritesOf(git), git.cwd, this.files);
  }

  private alias(git: GitCall, alias: string): Promise<void> {
    const { args, verb, text } = git;
    const isShell = alias.startsWith('!');
    const words = isShell
      ? ['sh', '-c', alias.slice(1) + (args.length > 0 ? ' "$@"' : ''), verb, ...args]
      : ['git', ...splitQuoted(alias), ...args];
    const setting = this.settingUnder(git);
    return this.line(
      words.map(shellWord).join(' '),
      isShell ? setting : { ...setting, cwd: git.cwd },
      'posix',
      text,
    );
  }

  /** Git runs scripts at the top of the worktree, and hands its `-c` settings down. */
  private settingUnder(git: GitCall): Setting {
    const settings = git.settings.map((setting) => shellWord(setting.join('=')));
    const env = { ...git.env, GIT_CONFIG_PARAMETERS: [...new Set(settings)].join(' ') };
    return { ...settingOf(git), cwd: (isKnown(git.cwd) && this.gates.of(git)?.top) || git.cwd, env };
  }

  private submit(call: Call, plan: Submission['plan'] | undefined, bypass?: Rule): void {
    if (!plan) return;
    // After a `cd` that fails, the shell is still where it was.
    const isAstray = this.foresight.isUntouched && !isFolder(call.cwd);
    const gate = this.gates.of(call) ?? (isAstray ? this.gates.own : undefined);
    if (gate) this.submissions.push({ gate, call, plan, bypass });
  }
}
