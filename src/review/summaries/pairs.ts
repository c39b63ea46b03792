import type { Follow } from './differences.js';
import type { Package } from './formats.js';

/** One package on both sides, or on one if it was added or removed. */
export interface Pair {
  old?: Package;
  now?: Package;
}

type Versions = Map<string, string[]>;

export const plainVersion = /^v?\d[\w.+!-]*$/;

export function releaseOf({ name, version }: Package): string {
  return `${name}@${version}`;
}

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Matches the packages of two lockfiles, the most alike first. */
export function pairUp(before: Package[], after: Package[]): { pairs: Pair[]; follow: Follow } {
  const versions = [versionsByName(before), versionsByName(after)] as const;
  const successors = findSuccessors(...versions);
  const follow = following(successors, ...versions);
  const next = (old: Package): string => successors.get(releaseOf(old)) ?? old.version;
  const likenesses: ((one: Package) => string)[] = [
    ({ version, place }) => `${version} ${place}`,
    (one) => `${next(one)} ${follow(one.place, [])}`,
    ({ version }) => version,
    next,
    ({ place }) => place,
  ];
  const pairs: Pair[] = after.map((now) => ({ now }));
  const unpaired = new Set(before);
  for (const likeness of likenesses) {
    const keyOf = (one: Package): string => JSON.stringify([one.name, likeness(one)]);
    const candidates = groupBy([...unpaired].reverse(), keyOf);
    for (const pair of pairs.filter(({ old }) => !old)) {
      pair.old = candidates.get(keyOf(pair.now as Package))?.pop();
      if (pair.old) unpaired.delete(pair.old);
    }
  }
  return { pairs: [...pairs, ...[...unpaired].map((old) => ({ old }))], follow };
}

function versionsByName(packages: Package[]): Versions {
  const groups = [...groupBy(packages, ({ name }) => name)];
  return new Map(groups.map(([name, copies]) => [name, [...new Set(copies.map(({ version }) => version))]]));
}

/** For each release that is gone, the version that took its place, where only one can have. */
function findSuccessors(before: Versions, after: Versions): Map<string, string> {
  const successors = new Map<string, string>();
  for (const [name, versions] of before) {
    const [old, now] = [new Set(versions), new Set(after.get(name))];
    const [successor, rival] = now.size === 1 ? now : [...now].filter((version) => !old.has(version));
    if (successor === undefined || rival !== undefined) continue;
    for (const version of old) if (!now.has(version)) successors.set(`${name}@${version}`, successor);
  }
  return successors;
}

function following(successors: Map<string, string>, before: Versions, after: Versions): Follow {
  const next = (name: string, version: string): string | undefined => {
    const successor = successors.get(`${name}@${version}`);
    // Any other kind of version is an address, which a reference must not take up unseen.
    return successor && plainVersion.test(successor) ? successor : undefined;
  };
  return (text, keys) => {
    // Cargo writes `name 1.0`, or the name alone while the package has one version.
    const [name = '', version = before.get(name)?.join(), source] = text.split(' ');
    if (keys.join() === 'dependencies' && version && !source && after.has(name)) {
      return after.get(name)?.length === 1 ? name : `${name} ${next(name, version) ?? version}`;
    }
    // The others write `name@1.0`, or `1.0` under the name as a key.
    return text.replace(
      /(?<=^|\()(?:(@?[^\s@()]+)@)?(?:npm:)?[~^]?(\d[^\s@()]*)(?=$|[()])/g,
      (reference, named: string | undefined, old: string) => {
        const now = (named ? [named] : keys.slice(-2)).map((key) => next(key, old)).findLast(Boolean);
        return reference.slice(0, -old.length) + (now ?? old);
      },
    );
  };
}
