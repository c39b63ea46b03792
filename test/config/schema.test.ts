import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { configSchema } from '../../src/config/schema.js';
import { packageRoot } from '../support/sandbox.js';

const read = (file: string) => fs.readFileSync(path.join(packageRoot, file), 'utf8');

test('schema.json is what `npm run schema` writes', () => {
  const generated = execFileSync(process.execPath, ['--import', 'tsx', 'scripts/config-schema.ts'], {
    cwd: packageRoot,
  });
  expect(read('schema.json')).toBe(generated.toString());
});

test('the manual has a row for each key', () => {
  const rows = [...read('docs/reference/config.md').matchAll(/^\| `(\w+)`/gm)].map(([, key]) => key);
  expect(['$schema', ...rows]).toEqual(Object.keys(configSchema.entries));
});
