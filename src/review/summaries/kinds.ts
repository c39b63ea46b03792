import path from 'node:path';

export type LockfileFormat = 'npm' | 'pnpm' | 'yarn' | 'bun' | 'cargo' | 'uv' | 'poetry' | 'go';

const formats = new Map<string, LockfileFormat>([
  ['package-lock.json', 'npm'],
  ['npm-shrinkwrap.json', 'npm'],
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['Cargo.lock', 'cargo'],
  ['uv.lock', 'uv'],
  ['poetry.lock', 'poetry'],
  ['go.sum', 'go'],
  ['go.work.sum', 'go'],
]);

export function lockfileFormat(file: string): LockfileFormat | undefined {
  return formats.get(path.posix.basename(file));
}
