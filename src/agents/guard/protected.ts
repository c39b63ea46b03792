import path from 'node:path';
import { hookSettingsFiles } from '../../setup/agent-settings/files.js';
import { stateLayout } from '../../state/layout.js';
import { defaultHooksFolder, gitHooks, wiringLayout } from '../../wiring/layout.js';
import { entryAt, realPath } from '../shell/folders.js';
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

/** A path, with all that is under it. */
interface Protected {
  key: string;
  rule: Rule;
  /** Whether to remove the folder around it would do harm. */
  isPresent: boolean;
}

// pre-commit and prek keep a hook that they displace under the second name.
const hookFiles = gitHooks.flatMap((hook) => [hook, `${hook}.legacy`]);

/** The files that no agent may write. */
export class ProtectedFiles {
  private readonly lists = new Map<string, Protected[]>();

  constructor(readonly gates: Gates) {}

  /** The rule that a write would break, if any. */
  ruleFor({ path: file, reach }: Target): Rule | undefined {
    const { gates } = this;
    const entry = path.join(realPath(path.dirname(file)), path.basename(file));
    const isFollowed = reach === 'content' || /\/\.?$/.test(file);
    for (const target of new Set([entry, isFollowed ? realPath(file) : entry])) {
      // A link counts as part of the repository that holds it.
      const here = gates.at(entryAt(target)?.isDirectory() ? target : path.dirname(target));
      const rule = this.ruleIn(here, target, reach) ?? this.ruleIn(gates.own, target, reach);
      if (rule) return rule;
    }
    return undefined;
  }

  private ruleIn(gate: Gate | undefined, target: string, reach: Target['reach']): Rule | undefined {
    if (!gate) return undefined;
    const list = this.lists.get(gate.gitDir) ?? protectedIn(gate, this.gates.env);
    this.lists.set(gate.gitDir, list);
    const wanted = keyOf(target);
    // To delete a whole project is no way round its gate.
    const wholes = [gate.top ?? gate.commonDir, this.gates.env.HOME];
    const isSweeping =
      reach === 'tree' && !wholes.some((folder) => folder && keyOf(folder).startsWith(wanted));
    const isHit = ({ key, isPresent }: Protected): boolean =>
      wanted.startsWith(key) || (isSweeping && isPresent && key.startsWith(wanted));
    return list.find(isHit)?.rule;
  }
}

function protectedIn({ top, gitDir, commonDir }: Gate, env: NodeJS.ProcessEnv): Protected[] {
  const under = (folder: string | undefined, names: string[], rule: Rule): Protected[] => {
    const files = folder ? names.map((name) => path.resolve(realPath(folder), name)) : [];
    // Any of them may be a link, as into a folder of dotfiles.
    return [...new Set([...files, ...files.map(realPath)])].map((file) => ({
      key: keyOf(file),
      rule,
      isPresent: rule === 'hooks' || entryAt(file) !== undefined,
    }));
  };
  return [
    ...under(commonDir, [stateLayout(commonDir).root], 'state'),
    ...under(commonDir, [wiringLayout(commonDir).root], 'hooks'),
    ...under(defaultHooksFolder(commonDir), hookFiles, 'hooks'),
    ...under(commonDir, ['config', 'config.worktree', path.join(gitDir, 'config.worktree')], 'git-config'),
    ...under(env.HOME, ['.gitconfig', '.config/git/config'], 'git-config'),
    ...under(env.XDG_CONFIG_HOME, ['git/config'], 'git-config'),
    ...under(
      commonDir,
      ['refs/remotes', 'packed-refs', 'reftable', path.join(gitDir, 'FETCH_HEAD')],
      'trust',
    ),
    ...[top, env.HOME].flatMap((folder) => under(folder, hookSettingsFiles, 'agent-settings')),
  ];
}

/** One key starts with another if its path is under the other's. Case is ignored, as it is on most Macs. */
function keyOf(file: string): string {
  return path.join(file, path.sep).toLowerCase();
}
