import { modeOf, modes, oidOf, type Version } from '../gate/change.js';

/**
 * A tree object. Its entries stay as git stores them, `MODE NAME\0ID` in git's order, and only those
 * that are asked for are decoded: a folder may hold thousands, and a check concerns a few.
 */
export class Folder {
  constructor(private readonly entries: string[] = []) {}

  static parse(content: Buffer, oidLength: number): Folder {
    const text = content.toString('latin1');
    const split = (mode: string): string[] | undefined => {
      const entries = text.match(new RegExp(`(?:${mode}) [^\\0]+\\0.{${oidLength}}`, 'gsy')) ?? [];
      return entries.join('').length === text.length ? entries : undefined;
    };
    const entries =
      split(Object.values(modes).join('|')) ?? split('\\d+')?.map((entry) => entry.replace(/\d+/, usualMode));
    if (!entries) throw new Error('A tree object is damaged.');
    return new Folder(entries);
  }

  file(name: string): Version | undefined {
    return this.versionOf(name);
  }

  /** The id of a subfolder's tree. */
  subfolder(name: string): string | undefined {
    const version = this.versionOf(`${name}/`);
    return version && oidOf(version);
  }

  /** A file takes the place of a subfolder of its name. */
  setFile(name: string, version: Version | undefined): void {
    if (version) this.set(`${name}/`, undefined);
    this.set(name, version);
  }

  /** A subfolder takes the place of a file of its name. */
  setSubfolder(name: string, oid: string | undefined): void {
    if (oid) this.set(name, undefined);
    this.set(`${name}/`, oid === undefined ? undefined : `${modes.tree}:${oid}`);
  }

  copy(): Folder {
    return new Folder([...this.entries]);
  }

  serialize(): Buffer {
    return Buffer.from(this.entries.join(''), 'latin1');
  }

  private versionOf(key: string): Version | undefined {
    const { found } = this.search(key);
    if (!found) return undefined;
    const oid = Buffer.from(found.slice(found.indexOf('\0') + 1), 'latin1').toString('hex');
    return `${found.slice(0, found.indexOf(' '))}:${oid}`;
  }

  private set(key: string, version: Version | undefined): void {
    const { index, found } = this.search(key);
    this.entries.splice(index, found ? 1 : 0, ...(version ? [toEntry(key, version)] : []));
  }

  /** Where the entry with this key is, or would be. */
  private search(key: string): { index: number; found?: string } {
    let [low, high] = [0, this.entries.length];
    while (low < high) {
      const index = (low + high) >> 1;
      const entry = this.entries[index] as string;
      const other = sortKeyOf(entry);
      if (other === key) return { index, found: entry };
      if (other < key) low = index + 1;
      else high = index;
    }
    return { index: low };
  }
}

/** Git sorts a folder as if its name ended in a slash. */
function sortKeyOf(entry: string): string {
  const name = entry.slice(entry.indexOf(' ') + 1, entry.indexOf('\0'));
  return entry.startsWith(modes.tree) ? `${name}/` : name;
}

function toEntry(key: string, version: Version): string {
  const name = modeOf(version) === modes.tree ? key.slice(0, -1) : key;
  return `${modeOf(version)} ${name}\0${Buffer.from(oidOf(version), 'hex').toString('latin1')}`;
}

/** Early versions of git wrote group bits and leading zeros, which it reads as the usual modes. */
function usualMode(mode: string): string {
  if (mode.startsWith('100')) return Number(mode[3]) % 2 === 1 ? modes.executable : modes.file;
  return mode.startsWith('0') ? mode.slice(1) : mode;
}
