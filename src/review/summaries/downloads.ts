import { show } from './differences.js';
import type { Package } from './formats.js';
import { groupBy, plainVersion, releaseOf } from './pairs.js';
import type { Table, Value } from './syntax.js';

/** The fields that say what is fetched for a package, in any of the formats. */
const downloadField =
  /^(?:name|version|resolved|resolution|registry|source|replace|link|files|integrity|checksum|sum|go\.mod)$/;
const checksumKey = /^(?:integrity|checksum|hash|sum|go\.mod)$/;
const digest =
  /(?<=^|[ :/-])(?:[\da-f]{40}|(?:[\da-f]{64}){1,2}|[\w+/]{27}=|[\w+/]{43}=|[\w+/]{86}==)(?= |$)/g;

/** One thing that a lockfile says of a download. */
interface Fact {
  key: string;
  /** With `{name}` and `{version}` for the package's own, so that packages can be compared. */
  value: string;
  /** Key and value, less what is new with every release and that no reader can judge. */
  shape: string;
  digest?: string;
}

export function withoutDownload(fields: Table): Table {
  return new Map([...fields].filter(([key]) => !downloadField.test(key)));
}

/** Tells what is out of the ordinary in the source and checksums of a package. */
export class Downloads {
  /** The shapes that most packages have. */
  readonly usual: Set<string>;
  private readonly facts: Map<Package, Fact[]>;
  private readonly earlier: Map<string, Package[]>;
  private readonly present: Map<string, Package[]>;
  private readonly owners = new Map<string, Set<string>>();

  constructor(before: Package[], after: Package[]) {
    this.facts = new Map([...before, ...after].map((one) => [one, factsOf(one)]));
    this.earlier = groupBy(before, releaseOf);
    this.present = groupBy(after, releaseOf);
    for (const [one, facts] of this.facts) {
      for (const { digest } of facts) {
        if (digest) this.owners.set(digest, (this.owners.get(digest) ?? new Set()).add(releaseOf(one)));
      }
    }
    // A change cannot make its own source the usual one.
    const sample = before.length > 0 ? before : after;
    const shapes = groupBy(
      sample.flatMap((one) => [...this.shapes(one)]),
      (shape) => shape,
    );
    this.usual = new Set(
      [...shapes].filter(([, all]) => all.length > sample.length / 2).map(([shape]) => shape),
    );
  }

  changes(old: Package | undefined, now: Package): string[] {
    const [same] = old?.version === now.version ? [old] : (this.earlier.get(releaseOf(now)) ?? []);
    if (same) return this.exactChanges(same, now);

    const [expected, found] = [old ? this.shapes(old) : this.usual, this.shapes(now)];
    const [first = now] = this.present.get(releaseOf(now)) ?? [];
    // A cache that is keyed by checksum hands out whatever has that checksum, from any address.
    const borrowed = this.of(now).flatMap(({ key, digest = '' }) => {
      const other = [...(this.owners.get(digest) ?? [])].find((release) => release !== releaseOf(now));
      return other ? `${key} is that of ${show(other)}` : [];
    });
    return [
      ...[...expected].filter((shape) => !found.has(shape)).map((shape) => `-${shape}`),
      ...[...found].filter((shape) => !expected.has(shape)).map((shape) => `+${shape}`),
      ...borrowed,
      ...this.exactChanges(first, now).map((change) => `unlike its other copy: ${change}`),
    ];
  }

  /** A release is published once, so nothing about its download should ever change. */
  private exactChanges(old: Package, now: Package): string[] {
    const [before, after] = [old, now].map((one) => new Map(this.of(one).map((fact) => [fact.key, fact])));
    const familiar = this.shapes(old);
    return [
      ...this.of(old).flatMap(({ key }) => (after?.has(key) ? [] : `-${key}`)),
      ...this.of(now).flatMap(({ key, value, shape }) => {
        const was = before?.get(key)?.value;
        if (was === undefined) return familiar.has(shape) ? `+${key}` : `+${key} ${value}`;
        return was === value ? [] : `${key} ${was} -> ${value}`;
      }),
    ];
  }

  private of(one: Package): Fact[] {
    return this.facts.get(one) ?? [];
  }

  private shapes(one: Package): Set<string> {
    return new Set(this.of(one).map(({ shape }) => shape));
  }
}

function factsOf(one: Package): Fact[] {
  const flatten = (key: string, value: Value, leaf: string): Fact[] => {
    if (leaf === 'files' && value instanceof Map && value.size > 0) {
      return [...value].map(([name, file]) => fileFact(one, name, file));
    }
    if (value instanceof Map && value.size > 0) {
      return [...value].flatMap(([name, inner]) => flatten(`${key}.${show(name)}`, inner, name));
    }
    const text = typeof value === 'string' ? JSON.stringify(templated(value, one)) : show(value);
    if (typeof value === 'string' && checksumKey.test(leaf)) {
      // Versions of a Go module often have the same go.mod.
      const own = leaf === 'go.mod' ? undefined : value;
      return [{ key, value: show(value), shape: `${key} ${show(value.replace(digest, '*'))}`, digest: own }];
    }
    // Yarn ends the address of a tarball with its checksum. After any other address, that is a commit.
    const shape = text.replace(/^("https?:[^#]*\/-\/[^#]*\{version\}\.tgz#)[\da-f]{40}"$/, '$1*"');
    return [{ key, value: text, shape: `${key} ${shape}` }];
  };
  const fields = [...one.fields].filter(([key]) => downloadField.test(key));
  // Some formats have an address, or another package's name, in the place of a version.
  if (one.version && !plainVersion.test(one.version)) fields.push(['version', one.version]);
  return fields.flatMap(([key, value]) => flatten(key, value, key));
}

/** Only whole parts of a path are replaced, so two addresses never come out alike, and no host is hidden. */
function templated(address: string, { name, version }: Package): string {
  const text = address.replaceAll('{', '{{');
  if (!/^(?:@\w[\w.-]*\/)?\w[\w.-]*$/.test(name) || !plainVersion.test(version)) return text;
  if (text === `${name}@npm:${version}`) return '{name}@npm:{version}';
  return text.replace(
    `/${name}/-/${name.replace(/.*\//, '')}-${version}.tgz`,
    '/{name}/-/{name}-{version}.tgz',
  );
}

/** A file of a Python release. The index lets only a project itself publish files under its name. */
function fileFact({ name, version }: Package, file: string, details: Value): Fact {
  const normal = (text: string): string => text.toLowerCase().replace(/[-_.]/g, '_');
  const [stem, ending] = [file.slice(0, name.length), file.slice(name.length)];
  const isOwn = normal(stem) === normal(name) && ending.startsWith(`-${version}`);
  const kind = isOwn && /^(?:(?:-[\w.]+){3,4}(\.whl)|(\.tar\.gz))$/.exec(ending.slice(version.length + 1));
  const shapes = [...(details as Table)].flatMap(([key, value]) => {
    if (key === 'size' && typeof value === 'number') return [];
    if (typeof value !== 'string') return `${show(key)} ${show(value)}`;
    if (/^upload[-_]time$/.test(key) && /^[\d:.TZ-]+$/.test(value)) return [];
    if (key === 'hash') return `hash ${show(value.replace(digest, '*'))}`;
    const folder = value
      .slice(0, -file.length)
      .replace(
        /^(https:\/\/files\.pythonhosted\.org\/packages\/)[\da-f]{2}\/[\da-f]{2}\/[\da-f]{60}\/$/,
        '$1…/',
      );
    const isPlain = kind && value.endsWith(file) && !/[…{]/.test(value);
    return `${show(key)} ${JSON.stringify(isPlain ? `${folder}{name}-{version}*${kind[1] ?? kind[2]}` : value.replaceAll('{', '{{'))}`;
  });
  const hash = (details as Table).get('hash');
  return {
    key: `file ${show(file)}`,
    value: show(details),
    shape: `file {${shapes.join(', ')}}`,
    digest: typeof hash === 'string' ? hash : undefined,
  };
}
