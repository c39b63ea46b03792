import type { GitPath } from './change.js';
import { afterOf, type FileVersion, keyOf } from './change.js';
import { distinctFindings, type Finding } from './finding.js';
import type { ChangeMarks, Footprint, Mark } from './footprint.js';
import type { Hold, Resolution } from './record.js';
import { type Derivation, type Review, type Step, withoutHolds } from './record.js';

/** What is known about one version of one file. */
export interface Facts {
  file: FileVersion;
  /** The steps that lead to it. */
  steps: Step[];
  raised: Finding[];
  resolved: string[];
}

export interface Evidence {
  /** By `keyOf`. */
  facts: ReadonlyMap<string, Facts>;
  /** The ids of dismissed and deferred findings. */
  closed: ReadonlySet<string>;
  /** The findings that were raised on any version of a file, and are not closed. */
  trailsOn: (path: GitPath) => Trail[];
  /** By `changeKey`, for the changes that `needsMarks` picks. */
  marks: ReadonlyMap<string, ChangeMarks>;
  /** Whether steps from receipts cover anything. Otherwise they only show what a route leads through. */
  countsReceipts?: boolean;
}

/** A finding, with what tells whether it follows to another version of one file. */
export interface Trail {
  finding: Finding;
  footprint?: Footprint;
  /** It was open on this worktree's own work. */
  isLocal: boolean;
  /** Present once it has been resolved on some version: the marks that every fix took out. */
  left?: Mark[];
}

/** `resolutions` are all that the finding has had. */
export function toTrail(finding: Finding, hold: Hold, isLocal: boolean, resolutions: Resolution[]): Trail {
  const { footprint } = hold;
  const isLeft = (mark: Mark): boolean => resolutions.every(({ left }) => left?.includes(mark));
  const left = resolutions.length > 0 ? (footprint?.made ?? []).filter(isLeft) : undefined;
  return { finding, footprint, isLocal, left };
}

export function noFacts(file: FileVersion): Facts {
  return { file, steps: [], raised: [], resolved: [] };
}

export function factsAbout(file: FileVersion, evidence: Evidence): Facts {
  return evidence.facts.get(keyOf(file)) ?? noFacts(file);
}

export function targetOf(step: Step): FileVersion {
  return { path: step.path, version: step.to };
}

/** What a record says, by the version that it says it about. */
export function factsIn(record: Review | Derivation): Map<string, Facts> {
  const all = new Map<string, Facts>();
  const about = (file: FileVersion): Facts => {
    const facts = all.get(keyOf(file)) ?? noFacts(file);
    all.set(keyOf(file), facts);
    return facts;
  };
  if (record.kind === 'derivation') {
    for (const step of record.steps) about(targetOf(step)).steps.push(step);
    return all;
  }
  const reviewers = [record.reviewer];
  const by = record.source === 'approve' ? 'person' : 'model';
  // An agent may call its tools and subagents anything, so none of them is a reviewer that a rule names.
  const own = { person: undefined, model: record.source === 'review' ? reviewers : [] }[by];
  for (const change of record.changes) {
    const { steps } = about(afterOf(change));
    if (record.receipt) continue;
    const { path, after: to, renamedFrom } = change;
    const passes = record.findings.length === 0 ? 'enough' : change.passes;
    for (const from of change.starts) {
      const coveredBy = inBoth(own, change.buildsOn?.[from]);
      steps.push({ kind: 'review', path, from, to, by, reviewers, coveredBy, passes, renamedFrom });
    }
  }
  for (const finding of record.findings) {
    for (const { path, version } of finding.holds)
      about({ path, version }).raised.push(withoutHolds(finding));
  }
  for (const { id, at } of record.resolved) {
    for (const file of at) about(file).resolved.push(id);
  }
  return all;
}

/** Of two lists like `coveredBy`, where absence stands for everyone. */
export function inBoth(a: string[] | undefined, b: string[] | undefined): string[] | undefined {
  return a && b ? a.filter((reviewer) => b.includes(reviewer)) : (a ?? b);
}

/** The versions whose findings follow a replay to this one. */
export function replaySources(facts: Facts): FileVersion[] {
  return facts.steps.flatMap((step) => step.replayOf ?? []);
}

export function openFindings(file: FileVersion, evidence: Evidence): Finding[] {
  const visited = new Set<string>();
  const openAt = (version: FileVersion): Finding[] => {
    if (visited.has(keyOf(version))) return [];
    visited.add(keyOf(version));
    const facts = factsAbout(version, evidence);
    const held = [...replaySources(facts).flatMap(openAt), ...facts.raised];
    return held.filter(({ id }) => !facts.resolved.includes(id));
  };
  return distinctFindings(openAt(file).filter(({ id }) => !evidence.closed.has(id)));
}

/** The ids of the findings that were resolved on a version, or on one that it is a replay of. */
export function resolvedOn(file: FileVersion, evidence: Evidence): string[] {
  const versions = new Map([[keyOf(file), file]]);
  for (const version of versions.values()) {
    for (const source of replaySources(factsAbout(version, evidence))) versions.set(keyOf(source), source);
  }
  return [...versions.values()].flatMap((version) => factsAbout(version, evidence).resolved);
}

/** Every trusted commit that some step rests on. */
export function trustedCommitsIn({ facts }: Evidence): string[] {
  return [
    ...new Set([...facts.values()].flatMap(({ steps }) => steps.flatMap((step) => step.commits ?? []))),
  ];
}

/**
 * Leaves out the steps that rest on these commits. A trusted change that is in the history already
 * and is not there now was taken back, and making it again needs a review.
 */
export function withoutCommits(evidence: Evidence, commits: ReadonlySet<string>): Evidence {
  return withStepsThat(evidence, (step) => !restsOnAny(step, commits));
}

export function withStepsThat(evidence: Evidence, holds: (step: Step) => boolean): Evidence {
  const facts = [...evidence.facts].map(
    ([key, known]) => [key, { ...known, steps: known.steps.filter(holds) }] as const,
  );
  return { ...evidence, facts: new Map(facts) };
}

export function restsOnAny(step: Step, commits: ReadonlySet<string>): boolean {
  return step.commits?.some((oid) => commits.has(oid)) === true;
}
