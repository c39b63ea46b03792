import fs from 'node:fs';
import path from 'node:path';
import { publish } from '../state/files.js';
import type { StateLayout } from '../state/layout.js';

/** Where the running program's files are: in the package, or in a clone's own copy. */
export function packageFolders(): { dist: string; launchers: string } {
  const dist = import.meta.dirname;
  const inPackage = path.join(dist, '../hooks');
  return { dist, launchers: fs.existsSync(inPackage) ? inPackage : path.join(dist, '../bin') };
}

/** Copies the program into the state folder, so that hooks need neither node_modules nor npx. */
export function copyProgram(layout: StateLayout): void {
  const { dist, launchers } = packageFolders();
  for (const name of fs.readdirSync(dist).filter((file) => file.endsWith('.cjs'))) {
    publish(path.join(layout.dist, name), fs.readFileSync(path.join(dist, name)));
  }
  for (const name of fs.readdirSync(launchers)) {
    publish(path.join(layout.bin, name), fs.readFileSync(path.join(launchers, name)), { mode: 0o755 });
  }
  publish(layout.node, `${process.execPath}\n`);
}
