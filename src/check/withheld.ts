import {
  absent,
  afterOf,
  beforeOf,
  type Change,
  type FileVersion,
  type GitPath,
  keyOf,
} from '../gate/change.js';
import type { FileStatus } from '../gate/decision.js';
import { hasSecretName, isCopy, isFilledIn, isTemplate, mayBeCopy, settingsIn } from '../gate/secrets.js';
import { textOf } from '../gate/text.js';
import { largestLoose, largestShown, reasonToWithhold, type Withheld } from '../gate/withheld.js';
import { treeOf } from '../git/commits.js';
import type { Git } from '../git/git.js';
import { versionAt } from '../git/trees.js';
import { type Sample, statFile } from '../git/worktree.js';
import { mapLimited } from '../platform/map-limited.js';
import { sampleEdit } from './content.js';
import { committedSecrets, secretsInFolder, secretsOnDisk } from './secret-files.js';

type Lines = Set<string>;

/** By `keyOf`, those that look like no secret in themselves. A review asks about each file twice. */
const plainVersions = new WeakMap<Git, Set<string>>();

/** The changes that no model may be shown, and why. Only a person covers them. */
export async function findWithheld(
  { git }: { git: Git },
  { parents }: { parents: string[] },
  files: Pick<FileStatus, 'change' | 'isUntracked'>[],
): Promise<Map<GitPath, Withheld>> {
  const withholding = new Withholding(
    git,
    parents,
    files.flatMap(({ change }) => [beforeOf(change), afterOf(change)]),
  );
  const reasons = await mapLimited(files, async ({ change, isUntracked }) => {
    const isLoose = isUntracked && change.before === absent && !hasSecretName(change.path);
    const isLarge = isLoose && (statFile(git.repo, change.path)?.size ?? 0) > largestLoose;
    return isLarge ? 'too-large' : withholding.ofChange(change);
  });
  return new Map(
    files.flatMap(({ change }, index) => (reasons[index] ? [[change.path, reasons[index]]] : [])),
  );
}

/** Tells whether any version of any file is withheld. It looks for originals once, and only if it has to. */
export class Withholding {
  private known?: Promise<Lines[]>;
  private searched?: Promise<Lines[]>;
  private readonly plain: Set<string>;

  /** Originals are sought in `commits` and their history, on disk, and among the files `atHand`. */
  constructor(
    private readonly git: Git,
    private readonly commits: string[],
    private readonly atHand: FileVersion[] = [],
  ) {
    this.plain = plainVersions.get(git) ?? new Set();
    plainVersions.set(git, this.plain);
  }

  /** A diff shows both of its sides, so both count. */
  async ofChange(change: Change): Promise<Withheld | undefined> {
    const isNew = change.before === absent;
    const [before, after] = await Promise.all(
      [beforeOf(change), afterOf(change)].map((file) => this.of(file, isNew)),
    );
    return before ?? after;
  }

  /** Unless the file is known to be an old one, it is searched for as a new one is. */
  async of(file: FileVersion, isNew = true): Promise<Withheld | undefined> {
    const { path } = file;
    if (file.version === absent) return undefined;
    this.known ??= this.linesOfAll(this.atHand.filter((other) => hasSecretName(other.path)));
    const known = await this.known;
    if (known.length === 0 && this.plain.has(keyOf(file))) return undefined;
    const sample = hasSecretName(path) ? undefined : await this.sample(file);
    const reason = reasonToWithhold(path, sample);
    if (reason || !sample) return reason;

    const lines = linesOf(sample);
    const isPlain = !mayBeCopy(lines, true);
    if (isPlain) this.plain.add(keyOf(file));
    const isSought = !isPlain && (isNew || mayBeCopy(lines, false));
    const originals = [...known, ...(isSought ? await this.search(path) : [])];
    const alike = originals.filter((original) => isCopy(lines, original));
    if (alike.length === 0) return undefined;
    if (!isTemplate(path)) return 'secret';
    const version = await versionAt(this.git, await treeOf(this.git, this.commits[0]), path);
    const committed = linesOf(await this.sample({ path, version }));
    return alike.some((original) => isFilledIn(lines, committed, original)) ? 'secret' : undefined;
  }

  private async search(path: GitPath): Promise<Lines[]> {
    const { git, commits } = this;
    this.searched ??= Promise.all([
      committedSecrets(git, commits).then((files) => this.linesOfAll(files)),
      secretsOnDisk(git).then((samples) => samples.map(linesOf)),
    ]).then((lists) => lists.flat());
    return [...(await this.searched), ...this.beside(path)];
  }

  private readonly folders = new Map<GitPath, Lines[]>();

  /** The search of the disk does not go deep into new folders. */
  private beside(path: GitPath): Lines[] {
    const folder = path.slice(0, path.lastIndexOf('/') + 1) as GitPath;
    const found = this.folders.get(folder) ?? secretsInFolder(this.git, folder).map(linesOf);
    this.folders.set(folder, found);
    return found;
  }

  private linesOfAll(files: FileVersion[]): Promise<Lines[]> {
    return mapLimited(files, async (file) => linesOf(await this.sample(file)));
  }

  /** A file of middling size is neither a key nor too large, and is not read. */
  private sample(file: FileVersion): Promise<Sample | undefined> {
    return sampleEdit(this.git, file, (size) => size <= largestLoose || size > largestShown);
  }
}

/** A binary has none, under any name. */
function linesOf(sample: Sample | undefined): Lines {
  return settingsIn((sample && sample.size <= largestLoose && textOf('' as GitPath, sample.bytes)) || '');
}
