import { isDeepStrictEqual } from 'node:util';
import { type ParseError, parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { ifPossible } from '../../platform/errors.js';

// biome-ignore lint/suspicious/noExplicitAny: parsed files have any shape, and each access is guarded.
type Table = Record<string, any>;

const inNpmLock = (lock: Table): unknown[] => [
  lock,
  // A workspace. What is installed lies under node_modules, or says where it comes from.
  ...Object.entries<Table>(lock.packages ?? {}).flatMap(([folder, entry]) =>
    folder.includes('node_modules') || entry?.resolved ? [] : [entry],
  ),
];

/** For each file, the tables whose `version` is the project's own. */
const ownTables: Record<string, (file: Table) => unknown[]> = {
  'package.json': (manifest) => [manifest],
  'package-lock.json': inNpmLock,
  'npm-shrinkwrap.json': inNpmLock,
  'bun.lock': (lock) => Object.values(lock.workspaces ?? {}),
  'Cargo.toml': (manifest) => [manifest.package, manifest.workspace?.package],
  'Cargo.lock': (lock) => [lock.package].flat().filter((entry) => !entry?.source),
  'pyproject.toml': (manifest) => [manifest.project, manifest.tool?.poetry],
  'uv.lock': (lock) =>
    [lock.package].flat().filter((entry) => entry?.source?.editable || entry?.source?.virtual),
};

// Scripts put a version into command lines, so one that holds anything else needs a reader.
const versionValue = /(\bversion["']?[ \t]*[:=][ \t]*)(["'])\d[\dA-Za-z.+-]{0,63}\2/g;

/**
 * Whether two versions of a manifest or a lockfile differ in nothing but the project's own version. The bytes
 * show that only values of `version` keys differ, and the parsed files show whose those are.
 */
export function isVersionBump(name: string, before: Buffer, after: Buffer): boolean {
  const [rest, otherRest] = [before, after].map((bytes) =>
    bytes.toString('latin1').replace(versionValue, '$1$2$2'),
  );
  if (rest !== otherRest) return false;
  const [one, other] = [before, after].map((bytes) => withoutOwnVersion(name, bytes));
  return one !== undefined && isDeepStrictEqual(one, other);
}

function withoutOwnVersion(name: string, bytes: Buffer): Table | undefined {
  return ifPossible(() => {
    const text = new TextDecoder().decode(bytes);
    const errors: ParseError[] = [];
    const isJson = name.endsWith('.json') || name === 'bun.lock';
    const file: Table = isJson ? parseJsonc(text, errors, { allowTrailingComma: true }) : parseToml(text);
    for (const table of (ownTables[name]?.(file) ?? []) as (Table | undefined)[]) {
      if (typeof table?.version === 'string') table.version = '';
    }
    return errors.length === 0 ? file : undefined;
  });
}
