import { shellWord } from '../../platform/words.js';
import { parseBash } from './bash.js';
import { type Call, type Dialect, isKnown, pathFrom, type Setting, unknown } from './call.js';
import { type Expansion, expandText, expandWord } from './expand.js';
import { type Budget, requireWithin } from './limits.js';
import { Arguments } from './options.js';
import { outputOf } from './output.js';
import { parsePowerShell } from './powershell.js';
import { applyBuiltin, assign, newScope, type Scope, settingOf } from './scope.js';
import type { Command, Node } from './tree.js';
import { unwrap, type Wrapped } from './wrappers.js';

/** A command whose words are expanded. */
type Invocation = Pick<Call, 'words' | 'text' | 'input'>;

const mostUnrolled = 12;

/** Tells which programs a command line runs, in order, without running any. */
export class Reader {
  private calls: Call[] = [];

  constructor(
    private readonly inherited: NodeJS.ProcessEnv,
    private readonly budget: Budget,
  ) {}

  read(line: string, start: Pick<Setting, 'cwd'> & Partial<Setting>, dialect: Dialect = 'posix'): Call[] {
    requireWithin('characters', line.length);
    this.calls = [];
    const setting = { env: {}, inheritsEnv: true, isSure: true, hasFakeTerminal: false, ...start };
    this.runScript(line, newScope(setting, this.inherited), unknown, dialect);
    return this.calls;
  }

  private runScript(source: string, scope: Scope, input: string, dialect: Dialect = 'posix'): string {
    this.budget.spend('expanded characters', source.length);
    const script =
      dialect === 'posix' ? parseBash(source, this.budget) : parsePowerShell(source, this.budget);
    return this.budget.nested(() => this.run(script, scope, input));
  }

  /** Returns what the node prints. */
  private run(node: Node, scope: Scope, input: string): string {
    switch (node.kind) {
      case 'command':
        return this.runCommand(node, scope, input);
      case 'sequence':
        return node.nodes.map((child) => this.run(child, scope, input)).join('');
      case 'and': {
        const [first, ...rest] = node.nodes;
        const output = first ? this.run(first, scope, input) : '';
        return output + this.perhaps(scope, () => this.run({ kind: 'sequence', nodes: rest }, scope, input));
      }
      case 'pipeline': {
        const isAlone = node.nodes.length === 1;
        return node.nodes.reduce(
          (piped, child) => this.run(child, isAlone ? scope : { ...scope }, piped),
          input,
        );
      }
      case 'subshell':
        return this.run(node.body, { ...scope }, input);
      case 'maybe':
        return this.unsurely(scope, () => this.run(node.body, scope, input));
      case 'otherwise': {
        const failed = { ...scope };
        this.unsurely(failed, () => this.run(node.body, failed, input));
        scope.isSure = failed.isSure;
        return '';
      }
      case 'for': {
        const values = node.values.flatMap((word) => expandWord(word, this.expansion(scope)));
        return this.unsurely(scope, () => {
          for (const value of values.length > mostUnrolled ? [unknown] : values) {
            assign(scope, node.name, value);
            this.run(node.body, scope, input);
          }
        });
      }
      case 'function':
        scope.functions = new Map(scope.functions).set(node.name, node.body);
        this.count(scope);
        return '';
      case 'unreadable':
        return outputOf(this.record({ words: [unknown], text: node.text, input }, scope));
    }
  }

  /** Takes it that the work runs. If that changes the shell's state, what follows is a guess. */
  private perhaps(scope: Scope, work: () => string): string {
    const { cwd, env, variables } = scope;
    const output = work();
    if (cwd !== scope.cwd || env !== scope.env || variables !== scope.variables) scope.isSure = false;
    return output;
  }

  private unsurely(scope: Scope, work: () => void): string {
    const { isSure } = scope;
    return this.perhaps(scope, () => {
      scope.isSure = false;
      work();
      scope.isSure = isSure;
      return unknown;
    });
  }

  private runCommand(node: Command, scope: Scope, piped: string): string {
    this.count(scope);
    const { text } = node;
    const expansion = this.expansion(scope);
    const words = node.words.flatMap((word) => expandWord(word, expansion));
    const outputs = node.outputs.flatMap((word) => expandWord(word, expansion));
    const input = node.input ? expandText(node.input, expansion) : piped;
    const own = words.length > 0 && node.assignments.length > 0 ? { ...scope, exportsAll: true } : scope;
    for (const { name, value } of node.assignments) {
      this.count(own);
      assign(own, name, expandText(value, this.expansion(own)));
    }
    if (outputs.length > 0) this.calls.push({ ...settingOf(scope), words: [], text, input, outputs });
    const output = this.runInShell({ words, text, input }, own);
    return node.isSilenced ? '' : output;
  }

  /** Aliases, functions and builtins come before programs. */
  private runInShell(invocation: Invocation, scope: Scope): string {
    const { words, input } = invocation;
    const [name = '', ...args] = words;
    const alias = scope.aliases.get(name);
    const body = scope.functions.get(name);
    if (alias === undefined && !body) return this.runBuiltin(invocation, scope);

    // Neither is followed into itself.
    const { aliases, functions, parameters } = scope;
    scope.aliases = new Map([...aliases].filter(([other]) => other !== name));
    scope.functions = new Map([...functions].filter(([other]) => other !== name));
    if (body) scope.parameters = [name, ...args];
    const output = body
      ? this.budget.nested(() => this.run(body, scope, input))
      : this.runScript([alias, ...args.map(shellWord)].join(' '), scope, input);
    Object.assign(scope, { aliases, functions, parameters });
    return output;
  }

  private runBuiltin(invocation: Invocation, scope: Scope): string {
    const [name, ...args] = invocation.words;
    if (name === 'eval') return this.runCode(args.join(' '), invocation, scope);
    if (name === 'command' || name === 'builtin') {
      const read = new Arguments(args, '+v V p');
      const words = read.has('v', 'V') ? ['which', ...read.operands] : read.operands;
      return this.budget.nested(() => this.runBuiltin({ ...invocation, words }, scope));
    }
    if (name === 'trap') return this.runWrapped({ script: args[0] ?? '', isUnsure: true }, invocation, scope);
    // Each operand may copy the variables.
    if (/^(export|declare|typeset|local|readonly|read|alias)$/.test(name ?? '')) {
      this.count(scope, args.length);
    }
    applyBuiltin(scope, invocation.words);
    return this.runProgram(invocation, scope);
  }

  private runProgram(invocation: Invocation, scope: Scope): string {
    const wrapped = unwrap(invocation.words, invocation.input);
    if (wrapped) return this.budget.nested(() => this.runWrapped(wrapped, invocation, scope));
    return invocation.words.length > 0 ? outputOf(this.record(invocation, scope)) : '';
  }

  private runWrapped(wrapped: Wrapped, invocation: Invocation, outer: Scope): string {
    const setting: Setting = {
      cwd: wrapped.folder === undefined ? outer.cwd : pathFrom(outer.cwd, wrapped.folder),
      env: { ...(wrapped.clearsEnv ? {} : outer.env), ...wrapped.env },
      inheritsEnv: outer.inheritsEnv && !wrapped.clearsEnv,
      isSure: outer.isSure && !wrapped.isUnsure,
      hasFakeTerminal: outer.hasFakeTerminal || wrapped.fakesTerminal === true,
    };
    const scope = newScope(setting, this.inherited, wrapped.parameters);
    if (wrapped.script !== undefined) return this.runCode(wrapped.script, invocation, scope, wrapped.dialect);
    const outputs = wrapped.commands?.map((words) => {
      this.count(scope);
      this.budget.spend('expanded characters', words.join(' ').length);
      return this.runProgram({ ...invocation, words }, scope);
    });
    return outputs?.join('') ?? '';
  }

  /** Text that is run as a script. An unknown part of it may hold any command. */
  private runCode(code: string, invocation: Invocation, scope: Scope, dialect?: Dialect): string {
    if (!isKnown(code)) this.record({ ...invocation, words: [unknown] }, scope);
    return code === unknown ? unknown : this.runScript(code, scope, unknown, dialect);
  }

  private record(invocation: Invocation, scope: Scope): Call {
    const call = { ...settingOf(scope), ...invocation, outputs: [] };
    this.calls.push(call);
    return call;
  }

  private expansion(scope: Scope): Expansion {
    const capture = (script: Node): string =>
      this.budget.nested(() => this.run(script, { ...scope }, unknown));
    return { scope, budget: this.budget, capture };
  }

  /** A command may copy the shell's state, so its cost grows with that. */
  private count({ cwd, env, variables, functions, aliases, parameters }: Scope, commands = 1): void {
    const names = Object.keys(env).length + variables.size + functions.size + aliases.size + commands;
    this.budget.spend('commands', commands);
    this.budget.spend('expanded characters', commands * (names * 16 + cwd.length + parameters.length));
  }
}
