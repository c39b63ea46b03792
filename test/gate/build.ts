import { type Change, keyOf, toGitPath, type Version } from '../../src/gate/change.js';
import { type Evidence, type Facts, factsIn, noFacts } from '../../src/gate/evidence.js';
import type { Rules } from '../../src/gate/policy.js';
import type { Derivation, Review, Step } from '../../src/gate/record.js';

export const rules: Rules = {
  blockOn: 'major',
  byPath: [],
  passes: 1,
  match: 'content',
  exempt: ['**/*.md'],
  named: [],
};

/** A version by a short name: `a` is a plain file, `100755:a` has a mode, and `absent` is absence. */
export const version = (name: string) =>
  (name === 'absent' || name.includes(':') ? name : `100644:${name}`) as Version;

export const file = (name: string, path = 'f.js') => ({ path: toGitPath(path), version: version(name) });

export const change = (before: string, after: string, path = 'f.js'): Change => ({
  path: toGitPath(path),
  before: version(before),
  after: version(after),
});

export const finding = (id: string, at: string, severity = 'major') => ({
  id,
  severity,
  title: id,
  detail: '',
  holds: [file(at)],
});

export function review(before: string, after: string, { path = 'f.js', passes = 1, ...rest } = {}): Review {
  const changes = [{ path: toGitPath(path), starts: [version(before)], after: version(after), passes }];
  return {
    kind: 'review',
    reviewer: 'model',
    source: 'review',
    round: '',
    changes,
    findings: [],
    resolved: [],
    ...rest,
  };
}

export function step(from: string, to: string, { path = 'f.js', ...rest } = {}): Step {
  return {
    kind: 'replayOf' in rest ? 'replay' : 'review',
    path: toGitPath(path),
    from: version(from),
    to: version(to),
    by: 'model',
    reviewers: [],
    passes: 'enough',
    ...rest,
  };
}

export const derived = (...steps: Step[]): Derivation => ({ kind: 'derivation', steps });

export function evidence(records: (Review | Derivation)[], closed: string[] = []): Evidence {
  const all = new Map<string, Facts>();
  for (const facts of records.flatMap((record) => [...factsIn(record).values()])) {
    const { steps, raised, resolved } = all.get(keyOf(facts.file)) ?? noFacts(facts.file);
    all.set(keyOf(facts.file), {
      file: facts.file,
      steps: [...steps, ...facts.steps],
      raised: [...raised, ...facts.raised],
      resolved: [...resolved, ...facts.resolved],
    });
  }
  return { facts: all, closed: new Set(closed), trailsOn: () => [], marks: new Map() };
}
