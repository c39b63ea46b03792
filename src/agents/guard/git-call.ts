import { type Call, isKnown, pathFrom, programName, unknown } from '../shell/call.js';
import { Arguments, splitAt } from '../shell/options.js';
import type { Settings } from './git-settings.js';

/** A call of git, with `-C` folded into its folder, and `--git-dir` and `--work-tree` into its environment. */
export interface GitCall extends Call {
  verb: string;
  args: string[];
  /** From `-c`, `--config-env` and the line's variables. The keys are in lower case. */
  settings: Settings;
}

const globalOptions = `+C= c= git-dir= work-tree= config-env= namespace= attr-source= h|help v|version
  p|paginate P|no-pager no-optional-locks no-advice no-replace-objects`;

export function readGitCall(call: Call): GitCall | undefined {
  const [program = '', ...words] = call.words;
  const name = programName(program);
  const dashed = /^git-(commit|push|config|update-ref|send-pack)$/.exec(name)?.[1];
  // `$GIT commit`
  const isLikely =
    (!isKnown(name) || /[*?]/.test(name)) && words.some((word) => /^(commit|push)$/.test(word));
  if (name !== 'git' && name !== 'hub' && !dashed && !isLikely) return undefined;

  const read = new Arguments(dashed ? [dashed, ...words] : words, globalOptions);
  const [verb = 'help', ...args] = read.has('help', 'version') ? [] : read.operands;
  const places = { GIT_DIR: read.value('git-dir'), GIT_WORK_TREE: read.value('work-tree') };
  const given = read.options.flatMap(({ name: option, value = '' }): Settings => {
    if (option === 'c') return [settingIn(value)];
    const [key, variable] = settingIn(value);
    return option === 'config-env' ? [[key, call.env[variable] ?? unknown]] : [];
  });
  return {
    ...call,
    cwd: read.values('C').reduce((cwd, folder) => pathFrom(cwd, folder), call.cwd),
    env: { ...call.env, ...Object.fromEntries(Object.entries(places).filter(([, value]) => value)) },
    isSure: call.isSure && !isLikely && !read.hasStrangers && !read.has('namespace', 'attr-source'),
    verb,
    args,
    settings: [...settingsInEnv(call.env), ...given],
  };
}

/** The settings that git takes from these variables. */
export function settingsInEnv(env: Call['env']): Settings {
  const numbered = Object.entries(env).flatMap(([name, key]): Settings => {
    const value = env[name.replace('_KEY_', '_VALUE_')] ?? '';
    return key && name.startsWith('GIT_CONFIG_KEY_') ? [[key.toLowerCase(), value]] : [];
  });
  return [...numbered, ...splitQuoted(env.GIT_CONFIG_PARAMETERS ?? '').map(settingIn)];
}

/** Splits as git splits an alias: by spaces and quotes, with nothing expanded. */
export function splitQuoted(line: string): string[] {
  const words = line.match(/(?:"[^"]*"?|'[^']*'?|\\.|[^\s"'])+/gs) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'|\\(.)/gs, '$1$2$3'));
}

function settingIn(text: string): Settings[number] {
  const [key, value = 'true'] = splitAt(text, '=');
  return [key.toLowerCase(), value];
}
