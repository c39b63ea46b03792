import path from 'node:path';
import { gitHooks } from '../../setup/live-wiring.js';
import { stateLayout } from '../../state/layout.js';
import { hookSettingsFiles } from '../settings/files.js';
import { entryAt, realPath, textIn } from '../shell/folders.js';
import type { Gate, Gates } from './gates.js';
import type { Rule } from './offence.js';

export interface Target {
  /** Absolute. */
  path: string;
  /**
   * `content` is written through links. An `entry` is made, replaced or removed, link or not.
   * A `tree` is an entry with all that is under it.
   */
  reach: 'content' | 'entry' | 'tree';
}

/** With all that is under it. */
type Protected = readonly [path: string, rule: Rule];

const lists = new WeakMap<Gates, Map<string, Protected[]>>();

/** The rule that a write would break, if any. */
export async function protectionOf({ path: file, reach }: Target, gates: Gates): Promise<Rule | undefined> {
  const entry = path.join(realPath(path.dirname(file)), path.basename(file));
  const isFollowed = reach === 'content' || /\/\.?$/.test(file);
  for (const target of new Set([entry, isFollowed ? realPath(file) : entry])) {
    // A link counts as part of the repository that holds it.
    const here = gates.at(entryAt(target)?.isDirectory() ? target : path.dirname(target));
    for (const gate of new Set([here, gates.own])) {
      const rule = gate && (await ruleIn(gate, { path: target, reach }, gates));
      if (rule) return rule;
    }
  }
  return undefined;
}

async function ruleIn(gate: Gate, { path: target, reach }: Target, gates: Gates): Promise<Rule | undefined> {
  // To delete a whole project is no way round its gate.
  const holdsAll = [gate.top ?? gate.commonDir, gates.env.HOME].some(
    (folder) => folder && covers(target, folder),
  );
  const isHit = (file: string): boolean =>
    covers(file, target) ||
    (reach === 'tree' && !holdsAll && covers(target, file) && entryAt(file) !== undefined);
  const [, rule] = listFor(gate, gates).find(([file]) => isHit(file)) ?? [];
  if (rule || holdsAll) return rule;
  if (covers(gate.commonDir, target) && path.basename(target) === 'config.worktree') return 'git-config';

  // Only git knows where `core.hooksPath` leads, so it is asked once a file looks like one of ours.
  const isHook = gitHooks.some((hook) => hook === path.basename(target));
  const suspects = isHook ? [target] : reach === 'tree' ? hooksUnder(target) : [];
  const ours = suspects.filter((file) => textIn(file)?.includes('review-gate'));
  if (ours.length === 0) return undefined;
  const folders = await (await import('./ask-git.js')).hookFolders(gate, gates.env);
  return ours.some((file) => folders.includes(path.dirname(file))) ? 'hooks' : undefined;
}

function hooksUnder(folder: string): string[] {
  if (!entryAt(folder)?.isDirectory()) return [];
  return ['', '_', 'hooks'].flatMap((inner) => gitHooks.map((hook) => path.join(folder, inner, hook)));
}

function listFor(gate: Gate, gates: Gates): Protected[] {
  const known = lists.get(gates) ?? new Map<string, Protected[]>();
  const list = known.get(gate.gitDir) ?? protectedIn(gate, gates.env);
  lists.set(gates, known.set(gate.gitDir, list));
  return list;
}

function protectedIn(
  { top, gitDir, commonDir }: Gate,
  { HOME, XDG_CONFIG_HOME }: NodeJS.ProcessEnv,
): Protected[] {
  const under = (folder: string | undefined, names: readonly string[], rule: Rule): Protected[] => {
    if (!folder) return [];
    // Any of them may be a link, as into a folder of dotfiles.
    const files = names.map((name) => path.join(realPath(folder), name));
    return [...files, ...files.map(realPath)].map((file) => [file, rule]);
  };
  return [
    [stateLayout(commonDir).root, 'state'],
    ...under(path.join(commonDir, 'hooks'), gitHooks, 'hooks'),
    ...under(commonDir, ['config'], 'git-config'),
    ...under(HOME, ['.gitconfig', '.config/git/config'], 'git-config'),
    ...under(XDG_CONFIG_HOME, ['git/config'], 'git-config'),
    ...under(commonDir, ['refs/remotes', 'packed-refs', 'reftable'], 'trust'),
    ...under(gitDir, ['FETCH_HEAD'], 'trust'),
    ...[top, HOME].flatMap((folder) => under(folder, hookSettingsFiles, 'agent-settings')),
  ];
}

/** Case is ignored, as it is on most Macs. */
function covers(folder: string, file: string): boolean {
  return `${file}${path.sep}`.toLowerCase().startsWith(path.join(folder, path.sep).toLowerCase());
}
