import path from 'node:path';
import { fs } from 'zx';

// The least that a refusal has to do: find the repository, read objects, compare trees, and take a digest.
const leastRefusal = `
const { spawn } = require('node:child_process');
require('node:crypto').hash('sha256', '');
const git = () => new Promise((done) => spawn('git', ['rev-parse', 'HEAD']).on('close', done).stdout.resume());
git().then(() => Promise.all([git(), git()]));`;

// The least that git's two hooks have to do: learn which tree is being committed.
const leastHooks = {
  'pre-commit': 'tree=$(git write-tree)',
  'reference-transaction': '[ "$1" != prepared ] || tree=$(git rev-parse HEAD^{tree})',
};

/** Writes the programs that ours are measured against. A floor shows how much of a time is not the gate's. */
export function writeBaselines(folder: string): void {
  fs.outputFileSync(path.join(folder, 'empty.cjs'), '');
  fs.outputFileSync(path.join(folder, 'floor.cjs'), leastRefusal);
  for (const [hook, line] of Object.entries(leastHooks)) {
    fs.outputFileSync(path.join(folder, 'floor', hook), `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  }
}
