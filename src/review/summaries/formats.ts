import { CORE_SCHEMA, FAILSAFE_SCHEMA } from 'js-yaml';
import type { LockfileFormat } from './kinds.js';
import {
  asList,
  asTable,
  asText,
  expect,
  put,
  readJson,
  readToml,
  readYaml,
  type Table,
  take,
} from './syntax.js';

// A reader only rearranges: whatever the file says ends up in a package or in the rest.

export interface Package {
  name: string;
  version: string;
  /** What tells the copies of one release apart: a folder, or the peers that it is built for. */
  place: string;
  fields: Table;
}

export interface Lockfile {
  packages: Package[];
  rest: Table;
}

export const readers: Record<LockfileFormat, (text: string) => Lockfile> = {
  npm: readNpm,
  pnpm: readPnpm,
  yarn: readYarn,
  bun: readBun,
  cargo: readPackageTables,
  uv: (text) => readPython(text, 'wheels'),
  poetry: (text) => readPython(text, 'files'),
  go: readGoSum,
};

function toPackage(name: string, fields: Table, place = ''): Package {
  const version = fields.get('version') ? asText(take(fields, 'version')) : '';
  return { name, version, place, fields };
}

function takeTable(from: Table, key: string): Table {
  return from.has(key) ? asTable(take(from, key)) : new Map();
}

/** Splits `name@rest`, where the name may have a scope. */
function splitAtName(text: string): [name: string, rest: string] {
  const at = text.indexOf('@', 1);
  expect(at > 0);
  return [text.slice(0, at), text.slice(at + 1)];
}

function readNpm(text: string): Lockfile {
  // npm ignores a lockfile that this refuses, and our own reader allows more kinds of space.
  JSON.parse(text);
  const rest = readJson(text);
  const packages: Package[] = [];
  for (const [folder, fields] of takeTable(rest, 'packages')) {
    const [, place = '', name] = /^(?:(.+)\/)?node_modules\/((?:@[^/]+\/)?[^/]+)$/.exec(folder) ?? [];
    expect(!place.startsWith('npm6'));
    if (name) packages.push(toPackage(name, asTable(fields), place));
    else put(rest, `./${folder}`, fields);
  }
  // npm 6 reads this tree instead, and the second format has both.
  const addTree = (parent: Table, place: string): void => {
    for (const [name, fields] of takeTable(parent, 'dependencies')) {
      addTree(asTable(fields), `${place}>${name}`);
      packages.push(toPackage(name, asTable(fields), place));
    }
  };
  addTree(rest, 'npm6');
  return { packages, rest };
}

/** A first document, if there are two, locks pnpm itself and its plugins. */
function readPnpm(text: string): Lockfile {
  const documents = readYaml(text, CORE_SCHEMA);
  expect(documents.length <= 2);
  const rest = asTable(documents.pop());
  const packages = takePnpmPackages(rest, '');
  for (const tools of documents) {
    packages.push(...takePnpmPackages(tools, 'tools'));
    put(rest, '---', tools);
  }
  return { packages, rest };
}

function takePnpmPackages(document: Table, prefix: string): Package[] {
  const releases = takeTable(document, 'packages');
  const toCopy = (key: string, fields: Table): Package => {
    const [name, rest] = splitAtName(key);
    const [version = ''] = rest.split('(');
    return { name, version, place: prefix + rest.slice(version.length), fields };
  };
  if (Number(document.get('lockfileVersion')) < 7) {
    return [...releases].map(([key, fields]) => {
      expect(key.startsWith('/'));
      return toCopy(key.slice(1), asTable(fields));
    });
  }
  // Since format 9, a release is described once, and each copy of it adds its dependencies.
  const unused = new Set(releases.keys());
  const copies = [...takeTable(document, 'snapshots')].map(([key, fields]) => {
    const [release = ''] = key.split('(');
    unused.delete(release);
    for (const [name, value] of asTable(releases.get(release))) put(asTable(fields), name, value);
    return toCopy(key, asTable(fields));
  });
  expect(unused.size === 0);
  return copies;
}

function readYarn(text: string): Lockfile {
  const isClassic = /^(?:#.*\r?\n)*# yarn lockfile v1\r?\n/.test(text);
  const [entries, ...others] = readYaml(isClassic ? classicAsYaml(text) : text, FAILSAFE_SCHEMA);
  expect(entries && others.length === 0 && entries.has('__metadata') !== isClassic);
  const rest: Table = new Map(['#', '__metadata'].map((key) => [key, take(entries, key) ?? null]));
  const patterns: Table = new Map();
  const packages = [...entries].flatMap(([key, fields]) => {
    // One entry may answer for several names.
    const ranges = new Map<string, string[]>();
    for (const pattern of key.split(/ *, */)) {
      put(patterns, pattern, true);
      const [name, range] = splitAtName(pattern);
      ranges.set(name, [...(ranges.get(name) ?? []), range]);
    }
    return [...ranges].map(([name, list]) => {
      const found = toPackage(name, new Map(asTable(fields)));
      const shortened = list.map((range) => shortRange(range, found.version, isClassic));
      put(found.fields, 'for', shortened.length === 1 ? asText(shortened[0]) : shortened);
      for (const [field, usual] of isClassic ? [] : berryDefaults) {
        const value = take(found.fields, field) ?? null;
        if (value !== usual) found.fields.set(field, value);
      }
      return found;
    });
  });
  return { packages, rest };
}

const berryDefaults = Object.entries({ languageName: 'node', linkType: 'hard' });

/** A range that starts at the locked version is only its sign, so that it does not change with each update. */
function shortRange(range: string, version: string, isClassic: boolean): string {
  expect(/[^~^=]/.test(range.replace(/^npm:/, '')) && (isClassic || range.includes(':')));
  const bare = isClassic ? range : range.replace(/^npm:(?!.*:)/s, '');
  if (bare === version) return '=';
  return /^[~^]/.test(bare) && bare.slice(1) === version ? bare.charAt(0) : bare;
}

const classicWord = String.raw`(?:"[^"\\,\0-\x1f]*"|(?!true|false)[a-zA-Z][^\s:,"\\]*|true|false)`;
const classicEntry = new RegExp(`^${classicWord}(?:, ${classicWord})*:$`);
const classicField = new RegExp(`^((?:  ){1,2}${classicWord})(?::| (${classicWord}))$`);

/** Yarn's own parser lets a repeated key win, and never ends on an open quote. The format is nearly YAML. */
function classicAsYaml(text: string): string {
  // Yarn stops reading at a line that is indented further than it expects.
  expect(!/^(?:\n |\S.*\n {3})/m.test(text.replaceAll('\r\n', '\n')));
  const unquoted = (words: string): string => words.replaceAll('"', '');
  const lines = text.split(/\r?\n/).map((line) => {
    if (line === '' || line.startsWith('#')) return line;
    if (classicEntry.test(line)) return `? "${unquoted(line.slice(0, -1))}"\n:`;
    const [, key, value] = classicField.exec(line) ?? [];
    expect(key);
    return value ? `${key}: "${unquoted(value)}"` : line;
  });
  return lines.join('\n');
}

function readBun(text: string): Lockfile {
  const rest = readJson(text, { allowTrailingComma: true });
  const packages = [...takeTable(rest, 'packages')].map(([key, value]): Package => {
    const [release, ...items] = asList(value);
    const [name, version] = splitAtName(asText(release));
    const own = /(?:^|\/)((?:@[^/]+\/)?[^/]+)$/.exec(key)?.[1] ?? '';
    const fields = new Map(items.find((item) => item instanceof Map));
    const [registry, table, integrity] = items;
    if (items.length === 3 && typeof registry === 'string' && table instanceof Map) {
      put(put(fields, 'registry', registry), 'integrity', asText(integrity));
    } else {
      expect(items.filter((item) => item instanceof Map).length <= 1);
      put(fields, 'source', [version, ...items.map((item) => (item instanceof Map ? null : item))]);
    }
    if (name !== own) put(fields, 'name', name);
    return { name: own, version, place: key.slice(0, -own.length), fields };
  });
  return { packages, rest };
}

function readPackageTables(text: string): Lockfile {
  const rest = readToml(text);
  const seen: Table = new Map();
  const packages = asList(take(rest, 'package') ?? []).map((value) => {
    const fields = asTable(value);
    const found = toPackage(asText(take(fields, 'name')), fields);
    const source = fields.get('source');
    put(
      seen,
      JSON.stringify([found.name, found.version, source instanceof Map ? [...source] : source]),
      true,
    );
    return found;
  });
  return { packages, rest };
}

/** uv and poetry list the files of a release. Here they go by name, so that each is compared with itself. */
function readPython(text: string, list: string): Lockfile {
  const lockfile = readPackageTables(text);
  for (const { fields } of lockfile.packages) {
    const files: Table = new Map();
    const sdist = list === 'wheels' ? take(fields, 'sdist') : undefined;
    for (const file of [...(sdist === undefined ? [] : [sdist]), ...asList(take(fields, list) ?? [])].map(
      asTable,
    )) {
      const address = file.get('url') ?? file.get('file') ?? file.get('path') ?? file.get('filename') ?? '';
      const name = asText(address).replace(/.*\//s, '');
      expect(file !== sdist || !name.endsWith('.whl'));
      put(files, name, file);
    }
    if (files.size === 0) continue;
    put(fields, 'files', files);
    if (![...files.keys()].some((name) => name.endsWith('.whl'))) put(fields, 'buildsFromSource', true);
  }
  return lockfile;
}

function readGoSum(text: string): Lockfile {
  const modules = new Map<string, Package>();
  for (const line of text.split(/\r?\n/).filter(Boolean)) {
    const [, name, version, isManifest, sum] = /^(\S+) ([^\s/]+)(\/go\.mod)? (\S+)$/.exec(line) ?? [];
    expect(name && version && sum);
    const module = modules.get(`${name} ${version}`) ?? { name, version, place: '', fields: new Map() };
    modules.set(`${name} ${version}`, module);
    put(module.fields, isManifest ? 'go.mod' : 'sum', sum);
  }
  return { packages: [...modules.values()], rest: new Map() };
}
