import os from 'node:os';
import path from 'node:path';
import { sampleBlob } from '../../check/content.js';
import { Withholding } from '../../check/withheld.js';
import { type FileVersion, type GitPath, modeOf, modes, oidOf, type Version } from '../../gate/change.js';
import { encodingOf, textOf } from '../../gate/text.js';
import type { Withheld } from '../../gate/withheld.js';
import { Git } from '../../git/git.js';
import type { Repository } from '../../git/repository.js';
import { fields } from '../../git/run.js';
import { versionAt } from '../../git/trees.js';
import { count } from '../../platform/words.js';
import { loadMasker } from '../secrets/index.js';
import { readView, type Side, type View } from './folder.js';
import { filesHolding, type WordSearch } from './grep.js';

export interface Line {
  /** With its credentials masked. */
  text: string;
  /** The parts of it that stand in the file byte for byte, if any can. */
  verbatim?: string[];
}

/** What may be shown of a file, or else what it is. */
export type Content = { lines: Line[] } | { unread: string };

// Also what only looks like a mask, which the masker alters.
const mask = /\[secret\\* \d+\]/;
const maskOrEscape = new RegExp(`${mask.source}|\\\\+(?:x[89a-f][\\da-f])?`);

/** The files of a view. All content comes through `read`, and so through the secret filter. */
export class Files {
  private readonly git: Git;
  /** Asked only for the secret files that a file might be a copy of. */
  private readonly original: Git;
  private readonly withholding: Withholding;
  private readonly trees: View['trees'];
  private readonly withheld: Map<GitPath, Withheld>;

  constructor(folder: string) {
    const { repo, parents, trees, withheld } = readView(folder);
    const bare = { top: folder, gitDir: folder, objectDir: path.join(folder, 'objects'), hasWorktree: false };
    this.git = open({ ...repo, ...bare }, folder);
    this.original = open(repo, folder);
    this.withholding = new Withholding(this.original, parents);
    this.trees = trees;
    this.withheld = new Map(withheld);
  }

  async paths(side: Side, under = '.'): Promise<GitPath[]> {
    const args = ['ls-tree', '-r', '-z', '--name-only', this.trees[side], '--', under];
    const { stdout } = await this.git.run(args);
    return fields(stdout, '\0') as GitPath[];
  }

  versionAt(side: Side, file: GitPath): Promise<Version> {
    return versionAt(this.git, this.trees[side], file);
  }

  /** The files that hold any of these words, secret or not. So no reply may depend on which they are. */
  holding(search: WordSearch): AsyncIterable<GitPath[]> {
    return filesHolding(this.git.place, this.trees.after, search);
  }

  /** `isWanted` sees the secrets. It can spare the filter a file that is of no use. */
  async read(file: FileVersion, isWanted = (_text: string): boolean => true): Promise<Content> {
    if (modeOf(file.version) === modes.gitlink) return { unread: `a submodule, at ${oidOf(file.version)}` };
    const known = this.withheld.get(file.path);
    if (known) return withheldAs(known);
    const sample = await sampleBlob(this.git, file);
    if (!sample) return { unread: 'not downloaded in this clone' };
    const text = textOf(file.path, sample.bytes);
    if (text !== undefined && !isWanted(text)) return { unread: 'of no use' };
    const withheld = await this.withholding.of(file);
    if (withheld) return withheldAs(withheld);
    if (text === undefined) return { unread: `binary, of ${count(sample.size, 'byte')}` };

    const encoding = encodingOf(sample.bytes);
    const lines = (await loadMasker()).file(file.path, text).split(/\r?\n/);
    if (lines.at(-1) === '') lines.pop();
    return {
      lines: lines.map((line) => ({
        // The numbers would not be those of the prompt.
        text: line.replace(/\[secret \d+\]/g, '[secret]'),
        verbatim: encoding.startsWith('UTF-16')
          ? undefined
          : line.split(encoding === 'not UTF-8' ? maskOrEscape : mask),
      })),
    };
  }

  close(): void {
    this.git.close();
    this.original.close();
  }
}

function withheldAs(reason: Withheld): Content {
  return { unread: reason === 'secret' ? 'withheld, as a likely secret' : 'withheld from reviewers' };
}

/** A repository with the folder's objects added, whatever the reviewer's environment says about git. */
function open(repo: Repository, folder: string): Git {
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'))),
    GIT_DIR: repo.gitDir,
    GIT_WORK_TREE: repo.hasWorktree ? repo.top : undefined,
    GIT_CONFIG_GLOBAL: os.devNull,
    GIT_CONFIG_NOSYSTEM: '1',
  };
  return new Git(repo, { path: path.join(folder, 'objects'), remove(): void {} }, { env });
}
