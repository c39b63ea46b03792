import path from 'node:path';
import { isKnown, pathFrom, type Setting, unknown } from './call.js';
import { Arguments, splitAt } from './options.js';
import type { Node } from './tree.js';

/** The state of one shell. Its parts are replaced and never changed, so a shallow copy is a subshell. */
export interface Scope extends Setting {
  /** The environment that the line starts in. */
  inherited: NodeJS.ProcessEnv;
  variables: ReadonlyMap<string, string>;
  /** `$0`, `$1` and so on. */
  parameters: string[];
  functions: ReadonlyMap<string, Node>;
  aliases: ReadonlyMap<string, string>;
  previousFolder: string;
  pushedFolders: string[];
  /** Under `set -a`. */
  exportsAll: boolean;
}

/** A shell that has just started. */
export function newScope(
  setting: Setting,
  inherited: NodeJS.ProcessEnv,
  parameters = [unknown, unknown],
): Scope {
  const empty = { variables: new Map(), functions: new Map(), aliases: new Map(), pushedFolders: [] };
  return {
    ...settingOf(setting),
    ...empty,
    inherited,
    parameters,
    previousFolder: unknown,
    exportsAll: false,
  };
}

export function settingOf({ cwd, env, inheritsEnv, isSure, hasFakeTerminal }: Setting): Setting {
  return { cwd, env, inheritsEnv, isSure, hasFakeTerminal };
}

/** A variable that we have not seen may still be set in the agent's shell, so it has no value here. */
export function lookUp(scope: Scope, name: string): string | undefined {
  if (/^\d+$/.test(name)) return scope.parameters[Number(name)] ?? '';
  if (name === 'PWD') return scope.cwd;
  if (name === 'OLDPWD') return scope.previousFolder;
  return exportedValue(scope, name) ?? scope.variables.get(name) ?? (name in scope.env ? '' : undefined);
}

export function assign(scope: Scope, name: string, value: string): void {
  if (scope.exportsAll || exportedValue(scope, name) !== undefined) {
    scope.env = { ...scope.env, [name]: value };
  } else {
    scope.variables = new Map(scope.variables).set(name, value);
  }
}

/** Applies a builtin that changes the shell's own state. Any other command changes nothing. */
export function applyBuiltin(scope: Scope, [name = '', ...args]: string[]): void {
  const builtin = builtins.get(name.toLowerCase());
  builtin?.(scope, new Arguments(args, 'a x f n o='), name);
}

function exportedValue({ env, inherited }: Scope, name: string): string | undefined {
  return [env, inherited].find((variables) => Object.hasOwn(variables, name))?.[name];
}

type Builtin = (scope: Scope, read: Arguments, name: string) => void;

const builtins = new Map<string, Builtin>([
  ...['cd', 'chdir', 'set-location', 'sl'].map((name) => [name, changeFolder] as const),
  ...['pushd', 'push-location'].map((name) => [name, pushFolder] as const),
  ...['popd', 'pop-location'].map((name) => [name, popFolder] as const),
  ...['export', 'declare', 'typeset', 'local', 'readonly'].map((name) => [name, declare] as const),
  ...['exit', 'return'].map((name) => [name, leave] as const),
  ['unset', unset],
  ['read', read],
  ['alias', alias],
  ['set', set],
  ['shift', shift],
]);

function changeFolder(scope: Scope, { operands }: Arguments): void {
  const [target = lookUp(scope, 'HOME') ?? unknown] = operands;
  const folder = target === '-' ? scope.previousFolder : pathFrom(scope.cwd, target);
  scope.previousFolder = scope.cwd;
  scope.cwd = isKnown(folder) ? path.resolve(folder) : folder;
}

function pushFolder(scope: Scope, read: Arguments): void {
  scope.pushedFolders = [...scope.pushedFolders, scope.cwd];
  changeFolder(scope, read);
}

function popFolder(scope: Scope): void {
  scope.cwd = scope.pushedFolders.at(-1) ?? unknown;
  scope.pushedFolders = scope.pushedFolders.slice(0, -1);
}

function declare(scope: Scope, read: Arguments, builtin: string): void {
  for (const [name, value] of read.operands.map((word) => splitAt(word, '='))) {
    if (builtin === 'export' || read.has('x')) {
      scope.env = {
        ...scope.env,
        [name]: read.has('n') ? undefined : (value ?? lookUp(scope, name) ?? unknown),
      };
    } else if (value !== undefined) {
      assign(scope, name, value);
    }
  }
}

function leave(scope: Scope): void {
  scope.isSure = false;
}

function unset(scope: Scope, read: Arguments): void {
  if (read.has('f')) return;
  const names = new Set(read.operands);
  scope.variables = new Map([...scope.variables].filter(([name]) => !names.has(name)));
  scope.env = { ...scope.env, ...Object.fromEntries(read.operands.map((name) => [name, undefined])) };
}

function read(scope: Scope, { operands }: Arguments): void {
  for (const name of operands) assign(scope, name, unknown);
}

function alias(scope: Scope, { operands }: Arguments): void {
  for (const [name, value] of operands.map((word) => splitAt(word, '='))) {
    if (value !== undefined) scope.aliases = new Map(scope.aliases).set(name, value);
  }
}

function set(scope: Scope, read: Arguments): void {
  if (read.has('a') || read.values('o').includes('allexport')) {
    scope.exportsAll = true;
  } else if (read.options.length === 0 && !read.operands[0]?.startsWith('+')) {
    scope.parameters = [unknown, ...read.operands];
  }
}

function shift(scope: Scope, { operands: [amount = '1'] }: Arguments): void {
  scope.parameters = scope.parameters.slice(1).every(isKnown)
    ? scope.parameters.toSpliced(1, Number(amount))
    : [unknown, unknown];
}
