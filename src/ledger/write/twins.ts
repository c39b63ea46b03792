import { oneLine, trim } from '../text.js';

interface Candidate {
  id: string;
  sourceSpecs: Set<string>;
}

/** Finds the entry that already has a given origin and source. */
export class Twins {
  private readonly byOrigin = new Map<string, Candidate[]>();

  /** Takes the values of an entry's `origin:` and `source_spec:` lines. */
  add(id: string, origins: string[], sourceSpecs: string[]): void {
    const candidate = { id, sourceSpecs: readings(sourceSpecs) };
    for (const origin of readings(origins)) {
      const candidates = this.byOrigin.get(origin) ?? [];
      candidates.push(candidate);
      this.byOrigin.set(origin, candidates);
    }
  }

  /** The ids of the entries that match, in the order they were added. */
  find(origin: string, sourceSpec: string): string[] {
    const wanted = unpad(oneLine(sourceSpec));
    const candidates = this.byOrigin.get(unpad(oneLine(origin))) ?? [];
    return candidates.filter(({ sourceSpecs }) => sourceSpecs.has(wanted)).map(({ id }) => id);
  }
}

// A backtick at either end may be quoting or part of the value, so both readings count.
function readings(values: string[]): Set<string> {
  return new Set(
    values
      .map(unpad)
      .flatMap((value) => [value, value.replace(/^`/, '')])
      .flatMap((value) => [value, value.replace(/`$/, '')])
      .map(unpad),
  );
}

function unpad(value: string): string {
  return trim(value, /[ \t]/);
}
