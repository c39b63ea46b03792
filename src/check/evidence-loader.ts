import { type Change, type FileVersion, type GitPath, keyOf } from '../gate/change.js';
import type { Trail } from '../gate/evidence.js';
import {
  type Evidence,
  type Facts,
  factsIn,
  noFacts,
  replaySources,
  targetOf,
  toTrail,
} from '../gate/evidence.js';
import type { Step } from '../gate/record.js';
import { withoutHolds } from '../gate/record.js';
import type { Records, StoredRecord } from '../state/records.js';

export const mostRecordsPerPath = 200;
const mostWithFindings = 64;

/** Gathers evidence from the records, reading only those that bear on the changes at hand. */
export class EvidenceLoader {
  /** The paths for which the search for replays ended at one of its bounds. */
  readonly cutShort = new Set<GitPath>();
  /** By `keyOf`, the versions that were found to have a line that no reviewed version has. */
  readonly freshEdits = new Set<string>();
  private readonly facts = new Map<string, Facts>();
  private readonly closed = new Set<string>();
  private readonly byRecord = new Map<string, Map<GitPath, Facts[]>>();
  private readonly trails = new Map<GitPath, Trail[]>();
  private readonly added = new Set<string>();
  private readonly assumed = new Map<GitPath, Step[]>();
  private readonly derived = new Map<GitPath, Step[]>();

  constructor(
    private readonly records: Records,
    private readonly countsReceipts = false,
  ) {}

  /** All that the verdict can ask about these changes: each route back from the after-version. */
  evidenceFor(changes: Change[]): Evidence {
    const facts = new Map<string, Facts>();
    const include = (file: FileVersion): Facts => {
      const found = this.about(file);
      if (facts.has(keyOf(file))) return found;
      facts.set(keyOf(file), found);
      replaySources(found).forEach(include);
      return found;
    };
    for (const change of changes) {
      const versions = new Set([change.after]);
      for (const version of versions) {
        const { steps } = include({ path: change.path, version });
        if (version !== change.before) {
          for (const { from } of steps) {
            versions.add(from);
          }
        }
      }
    }
    return {
      facts,
      closed: this.closed,
      trailsOn: (path) => this.trailsOn(path),
      marks: new Map(),
      countsReceipts: this.countsReceipts,
    };
  }

  /** All that is needed to tell which findings are open on these versions. */
  evidenceAbout(files: FileVersion[]): Evidence {
    return this.evidenceFor(files.map(({ path, version }) => ({ path, before: version, after: version })));
  }

  /** The findings that have been open on any version of a path, and are not closed. The newest come first. */
  trailsOn(path: GitPath): Trail[] {
    const trails =
      this.trails.get(path) ?? this.trailsIn(this.records.withFindingsOn(path, mostWithFindings), path);
    this.trails.set(path, trails);
    return trails;
  }

  trailsIn(records: StoredRecord[], path: GitPath): Trail[] {
    return records
      .filter((record) => record.kind === 'review')
      .flatMap((record) =>
        record.findings.flatMap((finding) => {
          const hold = finding.holds.find((file) => file.path === path);
          const history = hold ? this.records.aboutFinding(finding.id) : [];
          if (!hold || history.some(({ kind }) => kind === 'closure')) return [];
          const resolutions = history.flatMap((other) => (other.kind === 'review' ? other.resolved : []));
          const isLocal = record.worktree === this.records.worktree && !record.isOfBranch;
          return toTrail(
            withoutHolds(finding),
            hold,
            isLocal,
            resolutions.filter(({ id }) => id === finding.id),
          );
        }),
      );
  }

  /** The latest reviewed, recorded and trusted steps on a path, wherever they lead, the newest first. */
  recentSteps(path: GitPath): Step[] {
    const recorded = this.records
      .aboutPath(path, mostRecordsPerPath)
      .flatMap((record) => this.factsOn(record, path));
    const targets = new Map(recorded.map(({ file }) => [file.version, file]));
    // Through `about`, which leaves out what a damaged record has put in doubt.
    const steps = [...targets.values()].flatMap((file) => this.about(file).steps);
    const derived = this.derivedSteps(path);
    // A replay that nothing used is in no record, and its findings would be lost to what was built on it.
    const unrecorded = new Set([
      ...derived.filter(({ kind }) => kind === 'replay'),
      ...this.assumedSteps(path),
    ]);
    return [...new Set([...derived, ...steps])].filter(
      (step) => !unrecorded.has(step) && (this.countsReceipts || !step.signers),
    );
  }

  /** Adds steps that were worked out from git, for the rest of the session. */
  addDerived(steps: Step[]): void {
    for (const step of steps) {
      const known = this.about(targetOf(step)).steps;
      const key = JSON.stringify(step);
      if (this.added.has(key) || known.some((other) => JSON.stringify(other) === key)) continue;
      this.added.add(key);
      known.push(step);
      if (!this.derived.get(step.path)?.push(step)) this.derived.set(step.path, [step]);
    }
  }

  /** Takes steps for granted in this session alone. Nothing that is recorded builds on them. */
  assume(steps: Step[]): void {
    for (const step of steps) {
      this.about(targetOf(step)).steps.push(step);
      this.assumed.set(step.path, [...this.assumedSteps(step.path), step]);
    }
  }

  assumedSteps(path: GitPath): Step[] {
    return this.assumed.get(path) ?? [];
  }

  /** The steps on a path that no record holds. */
  derivedSteps(path: GitPath): Step[] {
    return this.derived.get(path) ?? [];
  }

  /** Takes the derived steps that lead where this one does off that list, for the caller to record. */
  takeDerived({ path, to }: Step): Step[] {
    const steps = this.derivedSteps(path);
    this.derived.set(
      path,
      steps.filter((step) => step.to !== to),
    );
    return steps.filter((step) => step.to === to);
  }

  private about(file: FileVersion): Facts {
    const known = this.facts.get(keyOf(file));
    if (known) return known;
    const facts = noFacts(file);
    for (const record of this.records.aboutVersion(file)) {
      const found = this.factsOn(record, file.path).find((other) => other.file.version === file.version);
      facts.steps.push(...(found?.steps ?? []));
      facts.raised.push(...(found?.raised ?? []));
      facts.resolved.push(...(found?.resolved ?? []));
    }
    for (const { id } of facts.raised) {
      if (this.records.aboutFinding(id).some(({ kind }) => kind === 'closure')) this.closed.add(id);
    }
    this.facts.set(keyOf(file), facts);
    return facts;
  }

  private factsOn(record: StoredRecord, path: GitPath): Facts[] {
    if (record.kind === 'closure') return [];
    let byPath = this.byRecord.get(record.id);
    if (!byPath) {
      byPath = new Map();
      for (const facts of factsIn(record).values()) {
        byPath.set(facts.file.path, [...(byPath.get(facts.file.path) ?? []), facts]);
      }
      this.byRecord.set(record.id, byPath);
    }
    return byPath.get(path) ?? [];
  }
}
