import path from 'node:path';
import { pathText } from '../../gate/change.js';
import type { FileDiff } from '../file-diff.js';
import { type LockfileFormat, lockfileFormat } from '../summaries/kinds.js';

const manifests: Record<LockfileFormat, string> = {
  npm: 'package.json',
  pnpm: 'package.json',
  yarn: 'package.json',
  bun: 'package.json',
  cargo: 'Cargo.toml',
  uv: 'pyproject.toml',
  poetry: 'pyproject.toml',
  go: 'go.mod',
};

const testAffix = /^test[_-]|[._-](?:test|spec)s?$|(?:Test|Spec)s?$/;
const testFolder = /(?:^|\/)(?:tests?|specs?|__tests__)\//;
const mostCompared = 50;

/** The files that are best read together: a source with its tests, and a manifest with its lockfile. */
export function relatedGroups(fileDiffs: FileDiff[]): FileDiff[][] {
  const nameOf = ({ item }: FileDiff): string => pathText(item.change.path);
  const sources = groupBy(
    fileDiffs.map(nameOf).filter((name) => !isTest(name)),
    stemOf,
  );
  const leaderOf = (name: string): string => {
    const format = lockfileFormat(name);
    if (format) return path.posix.join(name, '..', manifests[format]);
    return (isTest(name) && nearest(name, sources.get(stemOf(name).replace(testAffix, '')))) || name;
  };
  return [...groupBy(fileDiffs, (fileDiff) => leaderOf(nameOf(fileDiff))).values()];
}

function stemOf(name: string): string {
  return path.posix.parse(name).name;
}

function isTest(name: string): boolean {
  return testAffix.test(stemOf(name)) || testFolder.test(name);
}

/** The source that has most of the test's folders. */
function nearest(test: string, sources: string[] = []): string | undefined {
  const folders = new Set(test.split('/'));
  const shared = (source: string): number => source.split('/').filter((name) => folders.has(name)).length;
  return sources.slice(0, mostCompared).sort((a, b) => shared(b) - shared(a))[0];
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
