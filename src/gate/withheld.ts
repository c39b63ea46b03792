/** Why no model is shown a file. */
export type Withheld = 'secret' | 'too-large';

/** An untracked file that no model is shown is rarely meant for a commit. It counts once it is staged. */
export function isSetAside(file: { isUntracked: boolean; isDebt: boolean; withheld?: Withheld }): boolean {
  return file.isUntracked && !file.isDebt && file.withheld !== undefined;
}
