import os from 'node:os';
import path from 'node:path';
import { sampleBlob } from '../../check/content.js';

import { type FileVersion, type GitPath, modeOf, modes, oidOf, type Version } from '../../gate/change.js';
import { hasSecretName } from '../../gate/secrets.js';
import { textOf } from '../../gate/text.js';
import { reasonToWithhold, type Withheld } from '../../gate/withheld.js';
import { Git } from '../../git/git.js';
import { fields } from '../../git/run.js';
import { versionAt } from '../../git/trees.js';
import { count } from '../../platform/words.js';
import { loadMasker } from '../secrets/index.js';
import { readView, type Side, type View } from './folder.js';

/** A line with its credentials masked, and the parts of it that stand in the file just so. */
export interface Line {
  text: string;
  verbatim: string[];
}

/** What may be shown of a file, or else what it is. */
export type Content = { lines: Line[]; isUtf8: boolean } | { unread: string };

// Also what only looks like a mask, which the masker alters.
const mask = /\[secret\\* \d+\]/;

/** The files of a view. All content comes through `read`, and so through the secret filter. */
export class Files {
  private readonly git: Git;
  private readonly trees: View['trees'];
  private readonly withheld: Map<GitPath, Withheld>;

  constructor(folder: string) {
    const { hash, trees, withheld } = readView(folder);
    this.git = openBare(folder, hash);
    this.trees = trees;
    this.withheld = new Map(withheld);
  }

  async paths(side: Side, under = '.'): Promise<GitPath[]> {
    const { stdout } = await this.git.run([
      'ls-tree',
      '-r',
      '-z',
      '--name-only',
      this.trees[side],
      '--',
      under,
    ]);
    return fields(stdout, '\0') as GitPath[];
  }

  versionAt(side: Side, file: GitPath): Promise<Version> {
    return versionAt(this.git, this.trees[side], file);
  }

  /** The files that hold any of these words, secret or not. So no reply may depend on which they are. */
  async holding(
    words: string[],
    { ignoreCase, pathspecs }: { ignoreCase: boolean; pathspecs: string[] },
  ): Promise<GitPath[]> {
    const tree = this.trees.after;
    const options = [
      '--files-with-matches',
      '--fixed-strings',
      '--text',
      '-z',
      ...(ignoreCase ? ['-i'] : []),
    ];
    const patterns = words.flatMap((word) => ['-e', word]);
    const { stdout } = await this.git.run(
      ['--no-literal-pathspecs', 'grep', ...options, ...patterns, tree, '--', ...pathspecs],
      {
        allow: [1],
      },
    );
    return fields(stdout, '\0').map((name) => name.slice(tree.length + 1) as GitPath);
  }

  /** `isWanted` can spare the masking of a file that is of no use. It sees the secrets. */
  async read(file: FileVersion, isWanted = (_text: string): boolean => true): Promise<Content> {
    if (modeOf(file.version) === modes.gitlink) return { unread: `a submodule, at ${oidOf(file.version)}` };
    const byName = this.withheld.get(file.path) ?? (hasSecretName(file.path) ? 'secret' : undefined);
    if (byName) return withheldAs(byName);
    const sample = await sampleBlob(this.git, file);
    if (!sample) return { unread: 'not downloaded in this clone' };
    const byContent = reasonToWithhold(file.path, sample);
    if (byContent) return withheldAs(byContent);
    const text = textOf(file.path, sample.bytes);
    if (text === undefined) return { unread: `binary, of ${count(sample.size, 'byte')}` };
    if (!isWanted(text)) return { unread: 'not wanted' };

    const lines = (await loadMasker()).file(file.path, text).split(/\r?\n/);
    if (lines.at(-1) === '') lines.pop();
    return {
      // The numbers are left out, since they would not be those of the prompt.
      lines: lines.map((line) => ({
        text: line.replace(/\[secret \d+\]/g, '[secret]'),
        verbatim: line.split(mask),
      })),
      isUtf8: !/^(fffe|feff)/.test(sample.bytes.toString('hex', 0, 2)),
    };
  }

  close(): void {
    this.git.close();
  }
}

function withheldAs(reason: Withheld): Content {
  return { unread: reason === 'secret' ? 'withheld, as a likely secret' : 'withheld from reviewers' };
}

/** Reads the folder and nothing else, whatever the reviewer's environment says about git. */
function openBare(folder: string, hash: View['hash']): Git {
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'))),
    GIT_DIR: folder,
    GIT_CONFIG_GLOBAL: os.devNull,
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const objectDir = path.join(folder, 'objects');
  const places = { top: folder, gitDir: folder, commonDir: folder, objectDir, indexFile: '' };
  const repo = { ...places, hasWorktree: false, hash, remoteTips: [] };
  return new Git(repo, { path: objectDir, remove(): void {} }, { env });
}
