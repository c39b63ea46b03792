import { marksOfChange } from '../../check/findings.js';
import { afterOf, beforeOf, type Change, type GitPath, keyOf } from '../../gate/change.js';
import type { Severity } from '../../gate/finding.js';
import { isAsSevereAs } from '../../gate/finding.js';
import { bringsIn } from '../../gate/following.js';
import type { ChangeMarks } from '../../gate/footprint.js';
import { idsThatBlock } from '../../gate/receipts.js';
import type { Git } from '../../git/git.js';
import type { Receipt, StatedHold } from '../format/receipt.js';
import { mayEnd, mayHold, type RefTest } from '../format/ref-name.js';
import type { Collection } from './collection.js';

// Their names do not tell whether they hold a finding.
const mostOfFormat1 = 256;

export interface Searched {
  /** What the range's commits did, the newest first. */
  changes: Change[];
  /** What the range does as a whole, from where it left the trusted history. */
  net: Change[];
  blockOn: Severity;
}

/**
 * Finds the blocking findings that may hold a range, and what became of them. A cleaner receipt does not
 * outweigh them, so this goes on though the range seems covered, and though their commits are gone.
 */
export class FindingSearch {
  private readonly paths = new Set<GitPath>();
  private readonly marks = new Map<GitPath, Promise<ChangeMarks>>();

  constructor(
    private readonly git: Git,
    private readonly collection: Collection,
    private readonly range: Searched,
  ) {}

  /** A test that passes every receipt which may hold such a finding, by its name. */
  mayBlock(): RefTest {
    const isOnPaths = mayHold([...this.paths]);
    return (ref) => ref.open !== undefined && isAsSevereAs(ref.open, this.range.blockOn) && isOnPaths(ref);
  }

  /** Call it again when the collection has grown. `formerNames` are more paths to look under. */
  async run(formerNames: GitPath[]): Promise<void> {
    const { collection, range } = this;
    const fresh = [...range.changes.map(({ path }) => path), ...formerNames].filter(
      (path) => !this.paths.has(path) && this.paths.add(path),
    );
    const isOnFresh = mayHold(fresh);
    await collection.fetch(this.mayBlock());
    await collection.fetch((ref) => ref.format === 1 && isOnFresh(ref), mostOfFormat1);
    // Each receipt that is accepted may name more versions on the way to the range's.
    for (let known = -1; known < collection.accepted.length; ) {
      known = collection.accepted.length;
      await this.addHolders();
      await this.addEndings();
    }
  }

  private async addHolders(): Promise<void> {
    const { collection, range } = this;
    const steps = [...range.changes, ...collection.accepted.flatMap(({ entries }) => entries)];
    const versions = new Set(steps.flatMap((step) => [beforeOf(step), afterOf(step)].map(keyOf)));
    const mayFollow = async (hold: StatedHold): Promise<boolean> => {
      if (versions.has(keyOf(hold))) return true;
      const marks = hold.footprint && (await this.marksOn(hold.path));
      return marks ? bringsIn(marks, hold.footprint) : false;
    };
    const claims = collection.claims();
    const answers = await Promise.all(
      claims.map(({ receipt }) => Promise.all(this.blockingHolds(receipt).map(mayFollow))),
    );
    await collection.check(claims.filter((_, index) => answers[index]?.includes(true)));
  }

  private async addEndings(): Promise<void> {
    const { collection, range } = this;
    const open = collection.accepted
      .flatMap(({ findings }) => findings)
      .filter(({ holds }) => holds.length > 0);
    const ids = idsThatBlock(open, range.blockOn);
    const held = new Set(
      collection.accepted.flatMap(({ receipt }) => this.blockingHolds(receipt).map(keyOf)),
    );
    const mayEndOne = ({ format, findings, changes }: Receipt): boolean =>
      format === 1
        ? changes.some((entry) => held.has(keyOf(afterOf(entry))))
        : findings.some(({ id, endings }) => ids.has(id) && endings.length > 0);
    await collection.fetch(mayEnd(ids));
    await collection.check(collection.claims().filter(({ receipt }) => mayEndOne(receipt)));
  }

  private blockingHolds({ findings }: Receipt): StatedHold[] {
    return findings
      .filter((finding) => isAsSevereAs(finding.severity, this.range.blockOn))
      .flatMap(({ holds }) => holds.filter(({ path }) => this.paths.has(path)));
  }

  private marksOn(path: GitPath): Promise<ChangeMarks> | undefined {
    const change = this.marks.has(path) ? undefined : this.range.net.find((one) => one.path === path);
    if (change) this.marks.set(path, marksOfChange(this.git, beforeOf(change), afterOf(change)));
    return this.marks.get(path);
  }
}
