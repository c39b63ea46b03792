import path from 'node:path';

/** Where things are in the state folder. The launchers in hooks/ know some of these names too. */
export interface StateLayout {
  root: string;
  /** One file per record. */
  records: string;
  /** Empty files whose names say which records concern a path. */
  index: string;
  /** Loose copies of the blobs that records need. */
  objects: string;
  /** Reviews by outside reviewers that have begun. */
  pending: string;
  /** Marks for the upstream commits that reviews were made on. */
  bases: string;
  /** The commits that were there at the first `init`. */
  baseline: string;
  /** The branches that were fetched by name. */
  fetched: string;
  /** The copy of the config that `init` stored. */
  policy: string;
  /** Derived. Deleting it changes no verdict. */
  cache: string;
  /** The part of the cache that notes the versions of large files on disk. */
  largeFiles: string;
  /** The part of the cache that notes which files no base lacks. */
  inAllBases: string;
  /** The launchers, and the bundled program that they start. */
  bin: string;
  dist: string;
  /** Holds the path of the Node that ran `init`. */
  node: string;
  /** Exists while the commit hooks ask for a review themselves. */
  reviewOnCommit: string;
  /** Exists while the gate is switched off. */
  off: string;
}

export function stateLayout(commonDir: string): StateLayout {
  const root = path.join(commonDir, 'review-gate');
  const at = (name: string): string => path.join(root, name);
  return {
    root,
    records: at('records'),
    index: at('index'),
    objects: at('objects'),
    pending: at('pending'),
    bases: at('bases'),
    baseline: at('baseline.json'),
    fetched: at('fetched.json'),
    policy: at('policy.json'),
    cache: at('cache'),
    largeFiles: at('cache/large-files'),
    inAllBases: at('cache/in-all-bases.json'),
    bin: at('bin'),
    dist: at('dist'),
    node: at('node'),
    reviewOnCommit: at('review-on-commit'),
    off: at('off'),
  };
}
